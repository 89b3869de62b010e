id: qnn-sdk-not-found
title: The QNN SDK is not set up
kind: usage
area: backend

patterns:
  - '(?:Error|Exception): (?:Environment variable )?QNN_SDK_ROOT (?:must be set|is not set|was not found)'
  - 'Please (?:define QNN_SDK_ROOT|export QNN_SDK_ROOT=/path/to)'
  - match: 'RuntimeError: Failed to set up QNN SDK'
    facts: {download: failed}

placeholders:
  SDK_FOLDER: the unpacked SDK's folder, the one that holds `lib/` and `include/`

cause: |
  ExecuTorch does not know where Qualcomm's QNN SDK is{% if download %}, and could not set one up by itself{% endif %}.

steps:
  - do: |
      Download and unpack the SDK, then set this in the shell that exports or builds. When you run CMake yourself, also pass `-DQNN_SDK_ROOT=$QNN_SDK_ROOT`:

      ```sh
      export QNN_SDK_ROOT=<SDK_FOLDER>
      export LD_LIBRARY_PATH=$QNN_SDK_ROOT/lib/x86_64-linux-clang:$LD_LIBRARY_PATH
      ```

sources:
  - https://github.com/pytorch/executorch/blob/v1.4.1/backends/qualcomm/__init__.py
  - https://github.com/pytorch/executorch/blob/v1.0.1/backends/qualcomm/CMakeLists.txt

examples:
  match:
    - "RuntimeError: Environment variable QNN_SDK_ROOT must be set"
    - "CMake Error at backends/qualcomm/CMakeLists.txt:21 (message):\n  Please define QNN_SDK_ROOT, e.g. cmake <..> -DQNN_SDK_ROOT=<...>"
    - "RuntimeError: Failed to set up QNN SDK."
  no_match:
    - "-- QNN_SDK_ROOT not set. Auto-downloading QNN SDK..."
