id: torch-cmake-config-not-found
title: CMake cannot find torch
kind: usage
area: build
drilled: true

patterns:
  # TorchConfig.cmake prints this itself. As a status line, it reports an optional search.
  - match: '(?P<status>-- )?Could NOT find Torch \(missing: TORCH_LIBRARY'
    when: not status
    facts: {missing: library}
  - match: 'package configuration file provided by [`"'']*Torch\b|By not providing "FindTorch\.cmake"|installation prefix of "Torch" to CMAKE_PREFIX_PATH|Torch_DIR-NOTFOUND'
    # CMake found the file, and failed inside it.
    unless: &inside ['TorchConfig\.cmake:\d+ \(']
    facts: {missing: config}
  - match: '(?P<status>-- )?Could NOT find Torch\b'
    when: not status
    unless: *inside
  - match: '(?i)\bTorchConfig\.cmake[`''"]? (?:file )?(?:is |was )?(?:not found|missing)|(?:cannot|can''t|could not|unable to) find [`''"]?TorchConfig\.cmake'
    unless: *inside

clues:
  cross_build: ['CMAKE_TOOLCHAIN_FILE|\.toolchain\.cmake|ANDROID_ABI']
  for_headers: ['\(find_package_torch_headers\)']
  prefix_given: &given ['cmake_prefix_path\)']

basis:
  # A cross build passes over the host's folders, and the project's own files have asked for torch there.
  certain: for_headers if missing == "library" else missing and not (cross_build or prefix_given)

cause: |
  {% if missing == "library" %}
  CMake found torch's `TorchConfig.cmake`, but not the library that goes with it.
  {% if cross_build or for_headers %}A cross build cannot use the torch of the computer that builds.{% endif %}
  {% else %}
  CMake cannot find `TorchConfig.cmake`, which comes with the torch Python package.
  {% endif %}

steps:
  - when: missing == "library" and for_headers
    do: Update the checkout to 0.6.0 or later. For two weeks in February 2025, main looked for the library where it needed only the headers.
    last: true
  - when: cross_build
    do: Configure in an empty folder, without the parts that link torch, which run only on the host. Those are `EXECUTORCH_BUILD_PYBIND`, the options that end in `_AOT`, and any `find_package(Torch)` of your own.
    last: true
  - when: missing == "library"
    do: Install torch again in this environment, since its `lib` folder should hold that library, and configure in an empty folder.
    last: true
  - tried: *given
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
  - https://github.com/pytorch/executorch/pull/8629
  - https://github.com/pytorch/executorch/blob/v1.4.1/tools/cmake/Utils.cmake

examples:
  match:
    - text: "  Could not find a package configuration file provided by\n  \"Torch\" with any of the following names:"
      basis: certain
      says: ["TorchConfig.cmake", "cmake_prefix_path"]
    - text: "TorchConfig.cmake not found when building the bindings"
      basis: likely
    - text: '  Add the installation prefix of "Torch" to CMAKE_PREFIX_PATH'
    - "CMake Error: Could NOT find Torch (missing: Torch_DIR)"
    - text: "  Could NOT find Torch (missing: TORCH_LIBRARY)\nCall Stack (most recent call first):\n  torch/share/cmake/Torch/TorchConfig.cmake:175 (find_package_handle_standard_args)"
      basis: likely
      says: ["Install torch again"]
      never: ["CMAKE_PREFIX_PATH"]
    - text: "  Could NOT find Torch (missing: TORCH_LIBRARY)\nCall Stack (most recent call first):\n  torch/share/cmake/Torch/TorchConfig.cmake:175 (find_package_handle_standard_args)\n  CMakeLists.txt:628 (find_package_torch_headers)"
      basis: certain
      says: ["0.6.0"]
    - text: "cmake -DANDROID_ABI=arm64-v8a -DEXECUTORCH_BUILD_PYBIND=ON ..\n  Could NOT find Torch (missing: TORCH_LIBRARY)\nCall Stack (most recent call first):\n  torch/share/cmake/Torch/TorchConfig.cmake:175 (find_package_handle_standard_args)"
      says: ["only on the host"]
    - text: "```\n$ export CMAKE_PREFIX_PATH=$(python -c 'import torch; print(torch.utils.cmake_prefix_path)')\n$ pip install .\n  Could not find a package configuration file provided by \"Torch\"\n```"
      basis: likely
      says: ["--no-build-isolation"]
      never: ["tell CMake"]
  no_match:
    - 'Could not find a package configuration file provided by "gflags" with any of the following names:'
    - "ExecuTorchConfig.cmake not found"
    - "Call Stack (most recent call first):\n  torch/share/cmake/Torch/TorchConfig.cmake:68 (find_package)"
    - "-- Could NOT find Torch (missing: Torch_DIR)\n-- Configuring done"
