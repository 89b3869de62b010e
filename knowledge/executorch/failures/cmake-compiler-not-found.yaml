id: cmake-compiler-not-found
title: CMake finds no compiler or build tool
kind: usage
area: build
drilled: true

patterns:
  # CMake also prints this, and the last one, after any error in a toolchain file.
  - match: 'unable to find a build program corresponding to "(?P<generator>Ninja|Unix Makefiles|NMake Makefiles)"'
    unless: &earlier_error ['CMake Error at ']
  - 'The CMAKE_(?:C|CXX)_COMPILER: (?P<compiler>[\w./+-]+) is not a full path'
  - 'No CMAKE_(?:C|CXX)_COMPILER could be found'
  - match: 'CMAKE_(?:C|CXX)_COMPILER not set, after EnableLanguage'
    unless: *earlier_error
    weak: true

clues:
  folder: ['cmake\b.* -B[ ]*(?P<value>[\w./-]+)']

placeholders:
  BUILD: your build folder

cause: |
  CMake stopped before building anything, because it cannot find {% if generator %}its build tool{% else %}a C or C++ compiler{% endif %}.
  {% if generator %}The generator is {{ generator }}.{% elif compiler %}It looked for {{ compiler }}.{% endif %}

steps:
  - when: compiler is matching "arm-none-eabi|arm-zephyr"
    do: In each new shell, `source` the `setup_path.sh` that `examples/arm/setup.sh` wrote, which puts the Arm toolchain on `PATH`. Then delete the build folder, since CMake remembers the failed search.
    last: true
  - when: generator == "Ninja"
    do: |
      Install it, and configure again:

      ```sh
      pip install ninja
      ```
    last: true
  - when: report.toolchain == "ndk"
    do: Check that `-DCMAKE_TOOLCHAIN_FILE` names `build/cmake/android.toolchain.cmake` in an NDK for this computer, and that `make` or `ninja` is installed. Then delete the build folder.
    last: true
  - when: report.os == "windows"
    do: Install Visual Studio 2022 or later with its C++ and Clang tools, delete the build folder, and build from its Developer PowerShell.
    last: true
  - when: report.os == "macos"
    do: Run `xcode-select --install`, then delete the build folder, since CMake remembers the failed search.
    last: true
  - when: compiler
    do: |
      Install {{ compiler }}, or stop asking for it: drop the `-DCMAKE_CXX_COMPILER` and `-DCMAKE_C_COMPILER` options, and clear what CMake remembers:

      ```sh
      unset CC CXX
      rm -rf {{ folder or "<BUILD>" }}/CMakeCache.txt
      ```
    last: true
  - do: Install a toolchain (on Ubuntu, `sudo apt install build-essential`). Then delete the build folder, since CMake remembers the failed search.

ask: |
  What is the first `CMake Error` in the log? `CMAKE_C_COMPILER not set` usually follows an earlier error, such as a wrong toolchain path.

sources:
  - https://github.com/pytorch/executorch/blob/v1.4.1/.wiki/troubleshooting/build-failures.md
  - https://github.com/pytorch/executorch/blob/v1.4.1/docs/source/getting-started.md

examples:
  match:
    - text: "No CMAKE_CXX_COMPILER could be found."
    - text: "  The CMAKE_C_COMPILER:\n\n    arm-none-eabi-gcc\n\n  is not a full path and was not found in the PATH."
      says: ["setup_path.sh"]
    - text: 'CMake Error: CMake was unable to find a build program corresponding to "Ninja".'
      says: ["pip install ninja"]
  no_match:
    - "-- The CXX compiler identification is GNU 13.2.0"
    - "CMake Error at toolchain.cmake:12 (message):\n  Unknown CPU\nCMake Error: CMAKE_C_COMPILER not set, after EnableLanguage"
    - "CMake Error: CMAKE_CXX_COMPILER not set, after EnableLanguage"
