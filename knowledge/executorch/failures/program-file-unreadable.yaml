id: program-file-unreadable
title: The model's path cannot be opened
kind: usage
area: runtime
drilled: true
statuses: [0x22]
outranks: [method-not-found, program-file-invalid]
basis:
  # A wrapper, or a script of the project's that exports and runs, chooses the path itself. None of
  # them passes an asset's address or a null pointer.
  certain: >-
    path is matching "^[(]null|^~|android_asset|^content:" or (not is_empty and (not reason or
    reason is matching "No such|irectory|not exist|not a file" or is_denied) and (owner.call ==
    "reporter" or (names_the_path and report.setting in ["runner", "adb-shell"])))

patterns:
  - 'Failed to open (?P<path>\S+\.b?pte): (?P<reason>[A-Z][a-z ]+) \(\d+\)'
  - match: 'data_loader\.cpp:\d+\] Failed to open (?P<path>\S*): (?P<reason>[A-Z][a-z ]+)'
    when: &not_weights path is not matching "\\.ptd$"
  - 'Failed to open (?P<path>\S+\.b?pte)\b'
  # A path with a space in it is not captured, since it could not be pasted into a command.
  - 'Failed to open .*\.b?pte: (?P<reason>[A-Z][a-z ]+) \(\d+\)'
  - match: 'Failed to open (?P<path>\S+): (?P<reason>[A-Z][a-z ]+) \(\d+\)'
    with: ['assert failed \(loader\.ok\(\)\)']
    when: *not_weights
  - match: 'Failed to create \w+DataLoader from file (?P<path>[^\s,]+), error: 0x:?22'
    when: *not_weights
  - 'DataLoader::from\(\) failed: 0x22'
  - 'Cannot load (?:model|module) path(?:: path (?P<reason>does not exist|is not a file|is not readable):)?[ ]*(?P<path>(?:\w+://)?[\w/.-]+)?'
  - "(?:Failed to open model file:|Could not open file) '?(?P<path>\\S+\\.b?pte)"
  - status: 0x22
    weak: true
    unless: ['Init failed for backend']

clues:
  names_the_path: ['-model_path\b|\bModule(?:\.load| \w+)?\(']
  is_empty: ['Failed to open : ']

let:
  is_denied: reason is matching "Permission|not readable|not permitted"

cause: |
  The runtime cannot open the model's file.
  {% if path %}
  It tried {{ path }}{% if reason %}, and got {{ reason }}{% endif %}.
  {% endif %}

steps:
  - when: path == "(null)"
    do: The path is a null pointer, so check where it comes from before you load. `getenv` returns null for a variable that this process lacks, and a service or an app does not read your shell's profile.
    last: true
  - when: is_empty
    do: The path is empty. Check each one that you pass, the optional one for a `.ptd` too. If none is empty, the bindings put it there, which is for a maintainer to mend.
    last: true
  - when: report.platform == "android" and is_denied
    do: Move the file to where the app may read it, such as `context.filesDir`. Shared storage is closed to most apps. For a file that was pushed to `/data/local/tmp`, try `adb shell chmod -R a+rX` on its folder.
    last: true
  - when: report.setting == "adb-shell" or path is matching "^/data/local/tmp"
    do: Push the file to the path that is opened on the phone, and check its name there with `adb shell ls -l`. A relative path starts from the shell's directory on the phone.
    last: true
  - when: report.setting == "android-app"
    do: |
      Pass the absolute path of a real file on the phone. An asset or a `content://` URI is not one, so copy it out first:

      ```kotlin
      val file = File(context.filesDir, name)
      context.assets.open(name).use { from -> file.outputStream().use { from.copyTo(it) } }
      val module = Module.load(file.absolutePath)
      ```
    last: true
  - when: report.setting == "ios-app"
    do: 'Add the file to the target''s Copy Bundle Resources, and pass the path from `Bundle.main.path(forResource:ofType:)`, not a `file://` URL.'
    last: true
  - when: is_denied
    do: Let the process read the file and enter every folder above it.
    last: true
  - when: report.setting == "python" and path is matching "^~[\\w./-]*$"
    do: |
      The runtime does not expand `~`, so do that first:

      ```python
      path = os.path.expanduser("{{ path }}")
      ```
    last: true
  - do: Pass the file's absolute path, and check with `ls -l` that the export wrote it under that name. A relative path starts from the working directory, and the runtime does not expand `~`.

ask: |
  This status usually means that the model is not at the path that the app opens, or may not be read there. Which path does the app pass, and what does `{% if report.platform == "android" %}adb shell {% endif %}ls -l` show for it? If the file is there, please paste the runtime's log from just before the failure.

sources:
  - https://github.com/pytorch/executorch/blob/v1.4.1/extension/data_loader/file_data_loader.cpp
  - https://github.com/pytorch/executorch/blob/v1.4.1/extension/android/executorch_android/src/main/java/org/pytorch/executorch/ExecuTorchRuntime.kt

examples:
  match:
    - text: "E executorch:file_data_loader.cpp:93] Failed to open out/net.pte: No such file or directory (2)"
      facts: {path: out/net.pte}
      says: [absolute path]
    - text: "05-05 09:00:00.000 E/ExecuTorch(70): Failed to open /sdcard/net.pte: Permission denied (13)"
      says: [filesDir]
    - text: |
        java.lang.RuntimeException: Cannot load model path net.pte
        	at org.pytorch.executorch.Module.load(Module.java:80)
      says: [assets.open]
    - "assert failed (loader.ok()): FileDataLoader::from() failed: 0x22"
    - "RuntimeError: Failed to create MmapDataLoader from file net.bin, error: 0x:22"
    - "Failed to open /var/mobile/My Models/net.pte: No such file or directory (2)"
    - |
      Failed to open out/net: Is a directory (21)
      In function main(), assert failed (loader.ok())
    - "E executorch:main.cpp:40] Could not open file 'net.pte'"
    - text: |
        ```
        $ adb shell ./executor_runner --model_path net.pte
        [file_data_loader.cpp:93] Failed to open net.pte: No such file or directory (2)
        ```
      basis: certain
      says: [Push the file]
    - text: |
        In my iOS app:
        [file_data_loader.cpp:93] Failed to open net.pte: No such file or directory (2)
      basis: likely
      says: [Copy Bundle Resources]
    - text: "[file_data_loader.cpp:93] Failed to open /srv/net.pte: Permission denied (13)"
      basis: likely
      says: [every folder above it]
    - text: |
        [file_data_loader.cpp:93] Failed to open ~/net.pte: No such file or directory (2)
        RuntimeError: Failed to load program, error: 0x:22
      basis: certain
      says: [expanduser]
    - text: |
        ```
        $ python examples/qualcomm/scripts/mobilenet_v2.py
        [file_data_loader.cpp:93] Failed to open mv2.pte: No such file or directory (2)
        ```
      basis: likely
    - text: "E executorch:file_data_loader.cpp:82] Failed to open (null): Bad address (14)"
      basis: certain
      says: ["null pointer"]
    - text: "[mmap_data_loader.cpp:94] Failed to open : No such file or directory (2)"
      basis: likely
      says: ["path is empty"]
  ask:
    - text: "Execution of method forward failed with status 0x22"
      says: [Which path]
  no_match:
    - "Failed to open /dev/kgsl-3d0: Permission denied (13)"
    - "Failed to open input file: x.raw"
