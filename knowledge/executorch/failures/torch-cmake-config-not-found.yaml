id: torch-cmake-config-not-found
title: CMake cannot find torch
kind: usage
area: build
drilled: true

patterns:
  - 'package configuration file provided by [`"'']*Torch\b'
  - 'By not providing "FindTorch\.cmake"|installation prefix of "Torch" to CMAKE_PREFIX_PATH|Torch_DIR-NOTFOUND'
  - match: '(?P<status>-- )?Could NOT find Torch\b'
    # As a status line, it reports an optional search.
    when: not status
  - '(?i)\bTorchConfig\.cmake[`''"]? (?:file )?(?:is |was )?(?:not found|missing)|(?:cannot|can''t|could not|unable to) find [`''"]?TorchConfig\.cmake'

unless:
  # CMake found the file, and failed inside it.
  - 'TorchConfig\.cmake:\d+ \('

cause: |
  CMake cannot find `TorchConfig.cmake`, which comes with the torch Python package.

steps:
  - tried: ['cmake_prefix_path\)']
    do: |
      In the environment that has torch, tell CMake where it is. Then delete the build folder and build again.

      ```sh
      {% if report.os == "windows" %}
      $env:CMAKE_PREFIX_PATH = python -c "import torch; print(torch.utils.cmake_prefix_path)"
      {% else %}
      export CMAKE_PREFIX_PATH="$(python -c 'import torch; print(torch.utils.cmake_prefix_path)')"
      {% endif %}
      ```
  - do: Build in a venv or conda environment, since a system Python, as on Colab, keeps packages in another place. With a plain `pip install .`, add `--no-build-isolation`.

sources:
  - https://github.com/pytorch/executorch/blob/v1.4.1/tools/cmake/Utils.cmake

examples:
  match:
    - text: "  Could not find a package configuration file provided by\n  \"Torch\" with any of the following names:"
      says: ["TorchConfig.cmake", "cmake_prefix_path"]
    - text: "TorchConfig.cmake not found when building the bindings"
    - text: '  Add the installation prefix of "Torch" to CMAKE_PREFIX_PATH'
    - "CMake Error: Could NOT find Torch (missing: TORCH_LIBRARY)"
  no_match:
    - 'Could not find a package configuration file provided by "gflags" with any of the following names:'
    - "ExecuTorchConfig.cmake not found"
    - "Call Stack (most recent call first):\n  torch/share/cmake/Torch/TorchConfig.cmake:68 (find_package)"
    - "-- Could NOT find Torch (missing: Torch_DIR)\n-- Configuring done"
