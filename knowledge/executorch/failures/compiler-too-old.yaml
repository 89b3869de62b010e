id: compiler-too-old
title: The compiler or assembler is too old
kind: usage
area: build
outranks: [buck2-failure]

patterns:
  - match: 'You need C\+\+(?P<standard>17|20) to compile|C\+\+(?P<dialect>17|20) or later compatible compiler is required'
  - match: 'with a too old version of (?:GCC|Clang)'
    facts: {lacks: version}
  - '(?:unknown type name|use of undeclared identifier) ''(?P<feature>bfloat16(?:x\d+)?_t|__bf16|_Float16|__m512(?:bh|h)|vbfdotq_f32)'''
  - '''(?P<feature>bfloat16(?:x\d+)?_t|_Float16|__m512(?:bh|h))'' (?:does not name a type|was not declared|has not been declared)'
  - match: 'error: (?:unrecognized command[-\s]line option|unknown argument:?) ''(?P<feature>-std=(?:c|gnu)\+\+(?:17|20)|-m(?:avx|amx)[\w-]+)'''
    facts: {lacks: option}
  - match: '(?:invalid feature modifier|unknown architectural extension|unknown value|clang compiler does not support|error: unsupported argument) .*\b(?P<feature>i8mm|bf16|sve2|sme2?|dotprod)\b'
    facts: {lacks: option}
  - match: 'Error: (?:no such|unsupported) instruction:? `(?P<feature>vpdp\w+|vcvtne\w+|tdp\w+)'
    facts: {tool: assembler, lacks: instruction}
  - 'fatal error: ''?(?P<feature>filesystem|charconv|variant|optional|string_view)(?:: No such file|'' file not found)'
  - match: 'requires the language dialect "(?P<feature>CXX(?:17|20))"'
    facts: {lacks: language}
  - '(?i)\b(?:gcc|g\+\+|clang|compiler)(?: version)?(?: [\d.]+)? is too old'
  # Before GCC 9, this part of the standard library is a separate archive.
  - match: 'undefined reference to [`''](?P<feature>std::filesystem)::'
    facts: {lacks: language}

clues:
  clang: ['/(?:llvm|clang)[-/]\d|(?i:with clang)']
  host_failed: ['/usr/(?:include|lib|bin)/(?:c\+\+|gcc|llvm|ld|as)\b']
  for_arm: ['aarch64|arm64|armv[78]']

placeholders:
  VERSION: the newest GCC that your distribution offers (`apt search '^g\+\+-[0-9]+$'`)

basis:
  # A new compiler also refuses a type that the project did not guard, or an option for another processor.
  certain: >-
    owner.build == "reporter" if standard or dialect
    else report.os != "macos" and not (for_arm and feature is matching "^-m") if lacks == "option"
    else lacks

cause: |
  {% if standard or dialect %}
  The code is being compiled as an older C++ than the C++{{ standard or dialect }} that it needs.
  {% else %}
  The {% if tool %}assembler{% else %}compiler{% endif %} is too old for this ExecuTorch.
  {% if feature %}It does not know {{ feature }}.{% endif %}
  {% endif %}

steps:
  - when: (standard or dialect) and owner.build == "project"
    do: Configure in an empty folder, with `-DCMAKE_CXX_STANDARD={{ standard or dialect }}`. If the compiler refuses that, install a newer one.
    last: true
  - when: standard or dialect
    do: Put `set(CMAKE_CXX_STANDARD {{ standard or dialect }})` before your targets, or pass `-std=c++{{ standard or dialect }}`. If the compiler refuses that, install a newer one.
    last: true
  - when: report.toolchain == "ndk" and not (host_failed or tool)
    do: Use a current NDK (ExecuTorch's CI uses {% if report.version is before "1.0.0" %}r27b{% else %}r28c{% endif %}), and build in an empty folder, since CMake remembers the toolchain.
    last: true
  - when: report.toolchain == "bare-metal" and not host_failed
    do: Use a current release of the cross toolchain, and build in an empty folder, since CMake remembers the old one.
    last: true
  - when: tool
    do: Install a newer binutils, or use a recent Clang, which has its own assembler. Delete `cmake-out` and `pip-out` first, since CMake remembers the toolchain.
    last: true
  - when: report.os == "macos"
    do: Update Xcode and its command line tools, then delete `cmake-out` and `pip-out` and build again.
    last: true
  - when: report.os == "windows"
    do: Update Visual Studio and its Clang tools, then delete `cmake-out` and `pip-out` and build again.
    last: true
  - do: |
      Build from clean with {% if clang %}GCC or a newer Clang{% else %}a newer GCC or Clang{% endif %}, since CMake remembers the compiler:

      ```sh
      export CC=gcc-<VERSION> CXX=g++-<VERSION>
      rm -rf cmake-out pip-out
      ```

sources:
  - https://github.com/pytorch/executorch/blob/v1.4.1/runtime/platform/compiler.h
  - https://github.com/pytorch/executorch/blob/v1.4.1/CMakeLists.txt

examples:
  match:
    - text: "BlasKernel.cpp:91:3: error: ‘bfloat16x4_t’ was not declared in this scope"
      basis: likely
      facts: {feature: bfloat16x4_t}
    - text: "cc: error: unrecognized command-line option '-mavx512fp16'"
      basis: certain
    - text: "cc1: error: invalid feature modifier 'i8mm' in '-march=armv8.2-a+i8mm'"
    - text: "/tmp/cc1.s:52: Error: unsupported instruction `vpdpbusd'"
      says: ["binutils"]
    - text: 'compiler.h:36:2: error: "You need C++17 to compile ExecuTorch"'
      basis: likely
      says: ["CMAKE_CXX_STANDARD 17"]
    - text: "clang: error: unsupported argument 'armv8.2-a+sme2' to option '-march='"
      facts: {feature: sme2}
    - text: "undefined reference to `std::filesystem::status(std::filesystem::path const&)'"
    - text: "-DANDROID_ABI=arm64-v8a\ndot.cpp:4:1: error: unknown type name '__bf16'"
      says: [current NDK]
      never: [gcc]
    - "compiler.h:50:2: error: You're trying to build ExecuTorch with a too old version of GCC. We need GCC 7 or later."
    - "main.cpp:3:10: fatal error: charconv: No such file or directory"
    - 'Target "portable_lib" requires the language dialect "CXX20"'
    - "The configure step says that gcc 6.3 is too old"
    - text: "aarch64-linux-gnu-gcc: error: unrecognized command-line option '-mavx2'"
      basis: likely
    - text: "```\n$ cmake --build cmake-out\ncompiler.h:36:2: error: \"You need C++17 to compile ExecuTorch\"\n```"
      basis: likely
      says: ["-DCMAKE_CXX_STANDARD=17"]
      never: ["your targets"]
    - text: "arm-none-eabi-g++: error: unrecognized command line option '-std=c++17'"
      says: ["cross toolchain"]
    - text: "On macOS 12:\nclang: error: the clang compiler does not support '-march=armv8.2-a+sme2'"
      says: ["Update Xcode"]
    - text: "On Windows 10:\ngemm.cpp:9:1: error: unknown type name '_Float16'"
      says: ["Update Visual Studio"]
  no_match:
    - "main.cpp:4:1: error: unknown type name 'Module'"
    - "GCC version: (Ubuntu 7.5.0) 7.5.0"
