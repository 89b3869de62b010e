id: windows-symlinks-disabled
title: The clone on Windows has no symlinks
kind: usage
area: build
outranks: [buck2-failure]

patterns:
  - match: '(?:No such file or directory|could not create|cannot find the path specified):? ''[^''\n]*executorch\\+(?P<file>version\.py)'
    facts: {shown_by: build}
  - match: 'package directory ''src\\+executorch\\+\w+'' does not exist|src\\+executorch\\+\w+'' exists but is not a directory|can''t copy ''src\\+executorch\\'
    facts: {shown_by: build}
  - match: '(?i)(?:unable|failed) to create (?:symlink|symbolic link)|WinError 1314'
    when: report.os == "windows" or line is matching "WinError|required privilege"
    unless: ['huggingface_hub']
    facts: {shown_by: build}
  - match: '(?i)\bsym(?:bolic )?links? (?:are|were|is) (?:disabled|not enabled|broken|checked out as)|text files? (?:\w+ )?(?:not|instead of|rather than) (?:an? )?sym(?:bolic )?link|core\.symlinks\s?=\s?false'
    when: report.os == "windows"

clues:
  switched_on: ['core\.symlinks[ =]+true']

basis:
  # With symlinks switched on, the project's packaging may be at fault.
  certain: shown_by and not switched_on

cause: |
  The build needs symbolic links, which Windows and its git leave off by default.
  {% if file %}`src/executorch` is made of them, so the build stops at {{ file }}.{% endif %}

steps:
  - do: |
      Turn on Developer Mode in Windows' settings, or use an administrator's shell, then clone again. Changing the setting does not mend an existing clone.

      ```sh
      git config --global core.symlinks true
      git clone --recurse-submodules https://github.com/pytorch/executorch.git
      ```

sources:
  - https://github.com/pytorch/executorch/blob/v1.4.1/docs/source/using-executorch-building-from-source.md
  - https://github.com/pytorch/executorch/blob/v1.4.1/src/README.md

examples:
  match:
    - text: 'error: [Errno 2] No such file or directory: ''build\\lib.win-amd64-cpython-312\\executorch\\version.py'''
      basis: certain
      says: ["version.py", "core.symlinks true"]
    - text: "OSError: [WinError 1314] A required privilege is not held by the client"
    - text: "On Windows the install fails because symlinks are disabled"
      basis: likely
    - text: 'error: can''t copy ''src\executorch\schema'': doesn''t exist or not a regular file'
    - text: "On Windows the clone has text files instead of symlinks under src/"
  no_match:
    - "error: [Errno 2] No such file or directory: 'pip-out/lib.linux-x86_64-cpython-310/executorch/version.py'"
    - "ln: failed to create symbolic link 'flatc': File exists"
