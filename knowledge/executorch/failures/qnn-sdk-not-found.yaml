id: qnn-sdk-not-found
title: The QNN SDK is not set up
kind: usage
area: backend

# The download is the project's own, and it has asked for the SDK's version where it needs no SDK.
basis:
  certain: not (download or query) and (not passed if tool else not exported)

patterns:
  - '(?:Error|Exception): (?:Environment variable )?QNN_SDK_ROOT (?:must be set|is not set|was not found)'
  - match: 'Please define QNN_SDK_ROOT'
    facts: {tool: cmake}
  - 'Please export QNN_SDK_ROOT=/path/to'
  - match: 'RuntimeError: Failed to set up QNN SDK'
    facts: {download: failed}

clues:
  query: ['QNN_SDK_ROOT must be set to query']
  exported: ['(?m)(?:^|\$[ ]|`)(?:export[ ])?QNN_SDK_ROOT=["'']?[~$/]']
  passed: ['-DQNN_SDK_ROOT=[^<\s]']

placeholders:
  SDK_FOLDER: the unpacked SDK's folder, the one that holds `lib/` and `include/`

cause: |
  ExecuTorch does not know where Qualcomm's QNN SDK is{% if download %}, and could not set one up by itself{% endif %}.

steps:
  - when: tool and not passed
    do: '{% if exported %}Pass{% else %}Download and unpack the SDK, and pass{% endif %} `-DQNN_SDK_ROOT=<SDK_FOLDER>` to CMake.'
    last: true
  - when: exported or passed
    do: Check that `QNN_SDK_ROOT` reaches the process that fails. It has to be exported in that very shell, and `sudo`, an IDE or a notebook does not inherit it from another.
    last: true
  - do: |
      Download and unpack the SDK, then set this in the shell that exports or builds:

      ```sh
      export QNN_SDK_ROOT=<SDK_FOLDER>
      export LD_LIBRARY_PATH=$QNN_SDK_ROOT/lib/x86_64-linux-clang:$LD_LIBRARY_PATH
      ```

sources:
  - https://github.com/pytorch/executorch/blob/v1.4.1/backends/qualcomm/__init__.py
  - https://github.com/pytorch/executorch/blob/v1.0.1/backends/qualcomm/CMakeLists.txt

examples:
  match:
    - text: "RuntimeError: Environment variable QNN_SDK_ROOT must be set"
      basis: certain
    - text: "CMake Error at backends/qualcomm/CMakeLists.txt:21 (message):\n  Please define QNN_SDK_ROOT, e.g. cmake <..> -DQNN_SDK_ROOT=<...>"
      basis: certain
    - text: |
        ```
        RuntimeError: Failed to set up QNN SDK.
          2. Set QNN_SDK_ROOT to an existing SDK installation:
               export QNN_SDK_ROOT=/path/to/qualcomm/sdk
        ```
      says: [Download and unpack]
      basis: likely
    - text: "```\n$ ./backends/qualcomm/scripts/build.sh\nPlease export QNN_SDK_ROOT=/path/to/qnn_sdk\n```"
      basis: certain
      says: [Download and unpack]
    - text: "```\n$ export QNN_SDK_ROOT=/opt/qairt/2.37.0\n$ sudo ./backends/qualcomm/scripts/build.sh\nPlease export QNN_SDK_ROOT=/path/to/qnn_sdk\n```"
      basis: likely
      says: [reaches the process]
    - text: "OSError: QNN_SDK_ROOT must be set to query the QNN SDK build id."
      basis: likely
  no_match:
    - "-- QNN_SDK_ROOT not set. Auto-downloading QNN SDK..."
