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

basis:
  # With the NDK or Xcode, a faulty toolchain file ends in these lines too.
  certain: generator == "Ninja" or (compiler and report.toolchain not in ("ndk", "xcode"))

cause: |
  CMake stopped before building anything, because it cannot find {% if generator %}its build tool{% else %}a C or C++ compiler{% endif %}.
  {% if generator %}The generator is {{ generator }}.{% elif compiler %}It looked for {{ compiler }}.{% endif %}

steps:
  - when: compiler is matching "arm-none-eabi|arm-zephyr"
    tried: ['(?:source|\.) \S*setup_path\.sh']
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
  - when: compiler is matching "-(?:linux|none|elf|w64)-|^xt-"
    do: Install that cross compiler, and put its folder on `PATH`. Then delete the build folder, since CMake remembers the failed search.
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
  What is the first `CMake Error` in the log? The line about the compiler usually follows an earlier error, such as a wrong toolchain path.

sources:
  - https://github.com/pytorch/executorch/blob/v1.4.1/.wiki/troubleshooting/build-failures.md
  - https://github.com/pytorch/executorch/blob/v1.4.1/docs/source/getting-started.md

examples:
  match:
    - text: "No CMAKE_CXX_COMPILER could be found."
    - text: "  The CMAKE_C_COMPILER:\n\n    arm-none-eabi-gcc\n\n  is not a full path and was not found in the PATH."
      says: ["setup_path.sh"]
    - text: 'CMake Error: CMake was unable to find a build program corresponding to "Ninja".'
      basis: certain
      says: ["pip install ninja"]
    - text: "```\n$ source examples/arm/arm-scratch/setup_path.sh\n$ cmake --preset arm-baremetal\n  The CMAKE_CXX_COMPILER:\n\n    arm-none-eabi-g++\n\n  is not a full path and was not found in the PATH.\n```"
      never: ["In each new shell"]
    - text: "cmake -DANDROID_ABI=arm64-v8a ..\nNo CMAKE_C_COMPILER could be found."
      basis: likely
      says: ["android.toolchain.cmake"]
    - text: "On Windows 11:\nNo CMAKE_CXX_COMPILER could be found."
      says: ["Visual Studio"]
    - text: "On macOS 15:\nNo CMAKE_CXX_COMPILER could be found."
      says: ["xcode-select --install"]
    - text: "  The CMAKE_CXX_COMPILER:\n\n    clang++-12\n\n  is not a full path and was not found in the PATH."
      says: ["unset CC CXX"]
    - text: "  The CMAKE_CXX_COMPILER:\n\n    aarch64-linux-gnu-g++\n\n  is not a full path and was not found in the PATH."
      says: ["cross compiler"]
      never: ["unset"]
  no_match:
    - "-- The CXX compiler identification is GNU 13.2.0"
    - "CMake Error at toolchain.cmake:12 (message):\n  Unknown CPU\nCMake Error: CMAKE_C_COMPILER not set, after EnableLanguage"
  ask:
    - "CMake Error: CMAKE_CXX_COMPILER not set, after EnableLanguage"
