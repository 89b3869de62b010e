id: program-file-invalid
title: The model's file is cut short, or is no .pte
kind: usage
area: runtime
drilled: true
statuses: [0x12, 0x23]
outranks: [method-not-found]
basis:
  # The exporter may have written a file that is loaded at once, and a board's example or a wrapper
  # places or fetches the file itself. A file that is short on a phone was cut on its way there.
  certain: >-
    identifier is matching "^ion ?$|^(?i:CTYP)$|^(?:BP|FT)\\d\\d" or (magic and pickled) or (size
    and report.platform in ["android", "ios"] and report.setting != "wrapper") or (owner.call ==
    "reporter" and (magic or identifier or (size and not (owner.export and report.setting ==
    "python"))))

patterns:
  - 'Expected file size from extended header is (?P<needed>\d+), actual file size from data loader is (?P<size>\d+)'
  - match: '(?:File (?P<path>\S+): )?offset (?P<offset>\d+) \+ size (?P<length>\d+) > (?:file_)?size_ (?P<size>\d+)'
    when: path is not matching "\\.ptd$"
  # A later format than this runtime's is no fault of the file.
  - match: "(?:identifier '(?P<identifier>[[:alnum:]]{4})' )?!= expected ['`]?(?P<magic>ET\\d\\d)"
    when: not (identifier is matching "^ET\\d\\d" and identifier > magic)
  - match: "Program identifier '(?P<identifier>[^'\\n]*)' !="
    when: identifier is not matching "^ET\\d\\d"
  - 'Program data size (?P<size>\d+) is too small'
  - 'File size is too small\. Expected'
  - match: '\bVerification failed; data may be truncated or corrupt|Extended header may be corrupt|Program validation failed: likely a corrupt|Root table offset \d+ is invalid for program size'
    facts: {damaged: inside}
  # Loading a method ends in this status for other reasons; loading the program, only for this one.
  - '(?:Failed to load program, error|loading program failed with error|Program loading failed @ \S+): 0x:?23\b'

derive:
  needed: offset | int + length | int if offset else none

clues:
  pickled: ['torch\.(?:export\.|jit\.)?save\([^\n]*\.pte']

cause: |
  {% if size == "0" %}
  The model's file is empty.
  {% elif size %}
  The model's file is cut short.
  {% if path %}{{ path }}{% else %}It{% endif %} has {{ size }} bytes{% if needed %}, and the program needs at least {{ needed }}{% endif %}.
  {% elif magic %}
  What the runtime was given is not a `.pte` that it can read.
  Bytes 4 to 7 must be {{ magic }}{% if identifier %}, and are {{ identifier }}{% endif %}.
  {% else %}
  The model's file is damaged, or is no `.pte`.
  {% endif %}

steps:
  # Bytes 4 to 7 of "version https://git-lfs" and of "<!DOCTYPE".
  - when: identifier is matching "^ion ?$|^(?i:CTYP)$"
    do: This is {% if identifier is matching "^ion" %}a Git LFS pointer, not the model. Run `git lfs pull` in the clone{% else %}a web page, not the model. Download the file by its direct link{% endif %}, and copy it again.
    last: true
  - when: identifier is matching "^BP\\d\\d"
    do: This is a bundled program (`.bpte`), with test data around the model. Load the plain `.pte`, or unwrap it first with `bundled_program::get_program_data`.
    last: true
  - when: identifier is matching "^FT\\d\\d"
    do: This is a `.ptd`, which holds only weights. Pass the `.pte` as the model, and this file as its data.
    last: true
  - when: identifier is matching "^ET\\d\\d"
    do: This file is in an older format, so export it again with the runtime's version.
    last: true
  - when: report.setting == "wrapper" and owner.export != "reporter"
    do: Delete the app's copy of the model, or clear the app's data, so that it is downloaded again. Check too that its address gives the `.pte` itself, and no web page.
    last: true
  - when: report.setting == "embedded"
    do: Check that the address that you pass starts with the file's own bytes (print the first eight on the device, and compare them with `xxd -l 8` on the file), and that the length is the array's, not a pointer's. The linker script must place and load that section.
    last: true
  - when: not (magic or pickled) or owner.export in ["project", "library"]
    do: '{% if magic %}Check that the path names the `.pte` that the export wrote, and no checkpoint. {% endif %}Copy or download the file again, and compare `sha256sum` on both sides.{% if report.setting == "android-app" and path is not matching "^/data/local/tmp" %} If the app copies it out of its assets only when it is absent, one interrupted copy stays for good, so clear the app''s data.{% endif %}'
  - when: owner.export not in ["project", "library"]
    do: |
      {% if pickled %}That `save` call writes a zip archive, whatever the file is called. Write the program's own bytes{% elif magic %}Load the file that `to_executorch()` makes. A checkpoint (`.pt`, `.pth`, `.pt2`, `.ptl`), a Git LFS pointer or a downloaded web page does not become one by its name{% else %}If both are the same, export again, and close the file before anything reads it{% endif %}:

      ```python
      with open("model.pte", "wb") as file:
          file.write(edge.to_executorch().buffer)
      ```

sources:
  - https://github.com/pytorch/executorch/blob/v1.4.1/runtime/executor/program.cpp
  - https://github.com/pytorch/executorch/blob/v1.4.1/docs/source/pte-file-format.md

examples:
  match:
    - text: "[program.cpp:97] File size is too small. Expected file size from extended header is 9000, actual file size from data loader is 4096"
      facts: {needed: 9000, size: 4096}
    - text: "File net.pte: offset 128 + size 900 > file_size_ 512, or overflow detected"
      facts: {needed: 1028}
      says: [cut short]
    - text: "File net.pte: offset 0 + size 64 > file_size_ 0"
      says: [is empty]
    - text: "[program.cpp:132] Program identifier '' != expected 'ET12'"
      says: [to_executorch]
    - text: "Program identifier 'BP08' != expected 'ET12'"
      says: [bundled program]
    - "[program.cpp:150] Verification failed; data may be truncated or corrupt"
    - "RuntimeError: Failed to load program, error: 0x:23"
    - "Program identifier 'html' != exp"
    - "[program.cpp:110] Program data size 12 is too small"
    - text: "[program.cpp:117] Program identifier 'ion ' != expected 'ET12'"
      says: [git lfs pull]
    - text: |
        ```
        torch.save(program.buffer, "net.pte")
        ```
        [program.cpp:132] Program identifier '' != expected 'ET12'
      basis: certain
      says: [zip archive]
    - text: "[program.cpp:132] Program identifier 'FT01' != expected 'ET12'"
      basis: certain
      says: [holds only weights]
    - text: "[program.cpp:132] Program identifier 'ET11' != expected 'ET12'"
      basis: likely
      says: [older format]
    - text: |
        On an STM32:
        [program.cpp:132] Program identifier '' != expected 'ET12'
      basis: likely
      says: [linker script]
    - text: |
        With react-native-executorch:
        File net.pte: offset 128 + size 900 > file_size_ 512
      basis: likely
      says: [downloaded again]
      never: [to_executorch]
  no_match:
    - "Program identifier 'ET13' != expected 'ET12'"
    - "File weights.ptd: offset 128 + size 900 > file_size_ 512"
    - "InternalConsistency verification requested but not available"
    - "RuntimeError: Failed to load method forward, error: 0x:23"
