id: install-option-removed
title: The install script no longer takes --pybind
kind: usage
area: build

patterns:
  - 'install_(?:executorch|requirements)\.py: error: unrecognized arguments:.*--pybind\b(?P<backends>(?:[ ][a-z]+)*)'

clues:
  own_script: ['\.ci/|\.github/workflows|\bexamples/\S+\.sh\b']

basis:
  # One of the project's own scripts may still pass it.
  certain: not own_script

cause: |
  The install script no longer takes `--pybind`.
  From 0.7 on it always builds the Python bindings, with XNNPACK.

steps:
  - do: |
      Leave out `--pybind` and the names after it, and run `install_executorch.sh` with the rest. Any other backend is a CMake option in the variable `CMAKE_ARGS`, such as `CMAKE_ARGS="-DEXECUTORCH_BUILD_{% if backends is matching "mps" %}MPS{% else %}VULKAN{% endif %}=ON"`.

sources:
  - https://github.com/pytorch/executorch/blob/v0.7.0/install_executorch.py
  - https://github.com/pytorch/executorch/blob/v0.7.0/tools/cmake/preset/pybind.cmake

examples:
  match:
    - text: "```\n$ ./install_executorch.sh --pybind mps\ninstall_executorch.py: error: unrecognized arguments: --pybind mps\n```"
      basis: certain
      says: [BUILD_MPS=ON]
    - text: "```\n$ bash .ci/scripts/setup-linux.sh\ninstall_executorch.py: error: unrecognized arguments: --pybind\n```"
      basis: likely
  no_match:
    - "./install_executorch.sh --pybind xnnpack"
