id: compiler-too-old
title: The compiler or assembler is too old
kind: usage
area: build
outranks: [buck2-failure]
patterns:
  - match: 'You need C\+\+(?P<standard>17|20) to compile|C\+\+(?P<dialect>17|20) or later compatible compiler is required'
  - 'with a too old version of (?:GCC|Clang)'
  - '(?:unknown type name|use of undeclared identifier) ''(?P<feature>bfloat16(?:x\d+)?_t|__bf16|_Float16|__m512(?:bh|h)|vbfdotq_f32)'''
  - '''(?P<feature>bfloat16(?:x\d+)?_t|_Float16|__m512(?:bh|h))'' (?:does not name a type|was not declared|has not been declared)'
  - 'error: (?:unrecognized command[-\s]line option|unknown argument:?) ''(?P<feature>-std=(?:c|gnu)\+\+(?:17|20)|-m(?:avx|amx)[\w-]+)'''
  - '(?:invalid feature modifier|unknown architectural extension|unknown value|clang compiler does not support|error: unsupported argument) .*\b(?P<feature>i8mm|bf16|sve2|sme2?|dotprod)\b'
  - match: 'Error: (?:no such|unsupported) instruction:? `(?P<feature>vpdp\w+|vcvtne\w+|tdp\w+)'
    facts: {tool: assembler}
  - 'fatal error: ''?(?P<feature>filesystem|charconv|variant|optional|string_view)(?:: No such file|'' file not found)'
  - 'requires the language dialect "(?P<feature>CXX(?:17|20))"'
  - '(?i)\b(?:gcc|g\+\+|clang|compiler)(?: version)?(?: [\d.]+)? is too old'
  # Before GCC 9, this part of the standard library is a separate archive.
  - 'undefined reference to [`''](?P<feature>std::filesystem)::'
cause: |
  {% if standard or dialect %}
  The code is being compiled as an older C++ than the C++{{ standard or dialect }} that it needs.
  {% else %}
  The {% if tool %}assembler{% else %}compiler{% endif %} is too old for this ExecuTorch.
  {% if feature %}It does not know {{ feature }}.{% endif %}
  {% endif %}
fix: |
  {% if standard or dialect %}
  put `set(CMAKE_CXX_STANDARD {{ standard or dialect }})` before your targets, or pass `-std=c++{{ standard or dialect }}`. If the compiler refuses that, install a newer one.
  {% elif tool %}
  install a newer binutils, or try a recent Clang, which has its own assembler. Delete `cmake-out` and `pip-out` first, since CMake remembers the toolchain.
  {% elif report.platform == "android" and feature is not matching "bfloat16" %}
  try a current NDK, or a newer host compiler if a host tool failed. Delete the build folder first, since CMake remembers the toolchain.
  {% elif report.os == "macos" %}
  update Xcode and its command line tools, then delete `cmake-out` and `pip-out` and build again.
  {% else %}
  install a recent GCC or Clang, and build again from clean, since CMake remembers the compiler:

  ```sh
  export CC=gcc-13 CXX=g++-13  # the newest that you have
  rm -rf cmake-out pip-out
  ```
  {% endif %}
more: |
  The core runtime needs only C++17. The optimized kernels and XNNPACK use newer CPU extensions, and from 1.2 on the Python bindings are C++20.
sources:
  - https://github.com/pytorch/executorch/blob/v1.4.1/runtime/platform/compiler.h
  - https://github.com/pytorch/executorch/blob/v1.4.1/CMakeLists.txt
examples:
  match:
    - text: "BlasKernel.cpp:91:3: error: ‘bfloat16x4_t’ was not declared in this scope"
      facts: {feature: bfloat16x4_t}
    - text: "cc: error: unrecognized command-line option '-mavx512fp16'"
    - text: "cc1: error: invalid feature modifier 'i8mm' in '-march=armv8.2-a+i8mm'"
    - text: "/tmp/cc1.s:52: Error: unsupported instruction `vpdpbusd'"
      says: ["binutils"]
    - text: 'compiler.h:36:2: error: "You need C++17 to compile ExecuTorch"'
      says: ["CMAKE_CXX_STANDARD 17"]
    - text: "clang: error: unsupported argument 'armv8.2-a+sme2' to option '-march='"
      facts: {feature: sme2}
    - text: "undefined reference to `std::filesystem::status(std::filesystem::path const&)'"
  no_match:
    - "main.cpp:4:1: error: unknown type name 'Module'"
    - "GCC version: (Ubuntu 7.5.0) 7.5.0"
