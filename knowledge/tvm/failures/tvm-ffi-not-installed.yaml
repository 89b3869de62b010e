id: tvm-ffi-not-installed
title: The tvm-ffi package is not installed
kind: usage
area: install
basis: certain

patterns:
  - 'No module named [`''"]?tvm_ffi(?:[^\w.]|$)'

cause: |
  From 0.22 on, TVM's Python code needs the separate package `tvm-ffi`, and building TVM does not install it.

steps:
  - when: report.install == "pip"
    do: Run `python -m pip install apache-tvm-ffi`, with the Python that failed.
    last: true
  - tried: ['pip3? install \S*3rdparty/tvm-ffi']
    do: |
      Install the copy that your checkout pins, from TVM's source folder, with the Python that failed:

      ```sh
      git submodule update --init --recursive
      python -m pip install ./3rdparty/tvm-ffi
      ```
  - do: If it is installed, it went to another Python. Compare the path that `pip --version` prints with `sys.executable`.
    folded: true

sources:
  - https://github.com/apache/tvm/blob/v0.22.0/docs/install/from_source.rst#L133-L138

examples:
  match:
    - text: "ModuleNotFoundError: No module named 'tvm_ffi'"
      says: [3rdparty/tvm-ffi]
    - text: "$ pip install --no-deps apache-tvm\nModuleNotFoundError: No module named 'tvm_ffi'"
      says: [apache-tvm-ffi]
    - text: "$ pip install ./3rdparty/tvm-ffi\nModuleNotFoundError: No module named 'tvm_ffi'"
      says: [another Python]
  no_match:
    - "ModuleNotFoundError: No module named 'tvm_ffi.core'"
