id: tvm-ffi-not-installed
title: The tvm-ffi package is not installed
kind: usage
area: install

patterns:
  - 'No module named [`''"]?tvm_ffi(?:[^\w.]|$)'

cause: |
  From 0.22 on, TVM's Python code needs the separate package `tvm-ffi`, and building TVM does not install it.

steps:
  - tried: ['pip3? install \S*3rdparty/tvm-ffi']
    do: |
      Install the copy that your checkout pins, from TVM's source folder, with the Python that failed:

      ```sh
      git submodule update --init --recursive
      python -m pip install ./3rdparty/tvm-ffi
      ```

sources:
  - https://github.com/apache/tvm/blob/v0.22.0/docs/install/from_source.rst#L133-L138

examples:
  match:
    - text: "ModuleNotFoundError: No module named 'tvm_ffi'"
      says: [3rdparty/tvm-ffi]
  no_match:
    - "ModuleNotFoundError: No module named 'tvm_ffi.core'"
