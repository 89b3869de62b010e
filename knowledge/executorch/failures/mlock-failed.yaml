id: mlock-failed
title: The locked-memory limit stops the load
kind: usage
area: runtime
drilled: true
outranks: [program-file-invalid, program-file-unreadable, method-not-found]
# Each step suits whoever loads the model: an app, a runner or a wrapper.
basis: certain

patterns:
  - '\bmlock\((?:0x)?[0-9a-fA-F]+, (?P<size>\d+)\) failed'
  - '\bmlock(?:\([^)\n]*\))? (?:failed|fails)\b'

unless: ['Ignoring mlock']

let:
  by_runner: owner.call == "project" and report.setting in ["runner", "adb-shell"]

clues:
  ignores_it: ['MlockIgnoreErrors|MLOCK_IGNORE_ERRORS']

cause: |
  The loader tried to lock the model's pages in RAM, and the system refused.
  {% if size %}
  It asked for {{ size }} bytes, and a process may usually lock very little (`ulimit -l`).
  {% endif %}

steps:
  - when: ignores_it
    do: In the mode that ignores this error it is harmless, since all the weights are still mapped, and only not pinned in RAM. To be rid of the line, load without the lock (`MlockConfig::NoMlock`, or `LOAD_MODE_MMAP` in Java). If the load fails, that mode is not the one in use.
    last: true
  - when: report.setting == "wrapper"
    do: Update {{ report.wrapper }}, which chooses how the model is loaded. If its newest version locks the pages too, tell its maintainers.
    last: true
  - when: report.api == "swift"
    do: 'Load the model without locking it, with `Module(filePath: path, loadMode: .mmap)`.'
    last: true
  - when: report.setting == "android-app"
    do: Load the model without locking it, with `Module.load(path, Module.LOAD_MODE_MMAP)`.
    last: true
  - when: report.setting != "python" and not by_runner
    do: |
      Load the model without insisting on the lock (with `MmapDataLoader`, pass `MlockConfig::NoMlock`):

      ```cpp
      Module module(path, Module::{% if report.version is before "0.4.0" %}MlockConfig::NoMlock{% else %}LoadMode::MmapUseMlockIgnoreErrors{% endif %});
      ```
  - when: report.platform not in ["android", "ios"] or report.setting == "python" or by_runner
    do: Raise the limit, with `ulimit -l unlimited`{% if report.platform == "android" %}, which on a phone needs a root shell{% else %} (in Docker, `--ulimit memlock=-1`){% endif %}.

sources:
  - https://github.com/pytorch/executorch/blob/v1.4.1/extension/data_loader/mmap_data_loader.cpp
  - https://github.com/pytorch/executorch/blob/v1.4.1/extension/module/module.h#L50-L61

examples:
  match:
    - text: "E executorch:mmap_data_loader.cpp:224] File net.pte (off=0x0): mlock(0x7f1200000000, 90112000) failed: Cannot allocate memory (12)"
      facts: {size: 90112000}
      says: [MmapUseMlockIgnoreErrors]
    - text: "org.pytorch.executorch.Module logs: File /data/net.pte: mlock(0x71a000, 4096000) failed: Out of memory (12)"
      says: [LOAD_MODE_MMAP]
    - text: |
        ```
        $ ./llama_main --model_path net.pte
        [mmap_data_loader.cpp:224] File net.pte (off=0x0): mlock(0x7f1200000000, 90112000) failed: Cannot allocate memory (12)
        ```
      says: [ulimit -l unlimited]
      never: [Module module]
    - text: |
        In Swift:
        [mmap_data_loader.cpp:224] File net.pte (off=0x0): mlock(0x7f1200000000, 90112000) failed: Cannot allocate memory (12)
      says: [loadMode]
    - text: |
        With executorch_flutter:
        [mmap_data_loader.cpp:224] File net.pte (off=0x0): mlock(0x7f1200000000, 90112000) failed: Cannot allocate memory (12)
      says: [Update]
      never: [Module module]
    - text: |
        ```
        Module module("net.pte", Module::LoadMode::MmapUseMlock);
        ```
        ```
        [mmap_data_loader.cpp:224] File net.pte (off=0x0): mlock(0x7f1200000000, 90112000) failed: Cannot allocate memory (12)
        ```
      basis: certain
    - text: "I load with UseMlockIgnoreErrors.\n```\nFile m.pte: mlock(0x7a1c400000, 4096000) failed: Out of memory (12)\n```"
      says: ["harmless"]
  no_match:
    - "Ignoring mlock error for file net.pte (off=0x0): mlock(0x7f1200000000, 90112000) failed: Cannot allocate memory (12)"
