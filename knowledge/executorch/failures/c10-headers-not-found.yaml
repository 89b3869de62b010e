id: c10-headers-not-found
title: A build of one's own lacks the c10 headers
kind: usage
area: build
drilled: true

patterns:
  - match: 'executorch/\S+\.h:\d+:\d+: fatal error: ''?(?P<header>(?:c10|torch/headeronly)/[\w/]+\.h)'
    when: line is not matching "kernels/optimized|aten_util|pybindings"

clues:
  own_target: ['(?:\*\*\* \[|FAILED: )\S*CMakeFiles/(?:executorch|extension_|portable_|optimized_|quantized_|\w+_backend)\w*\.dir']
  own_paths: ['(?m)^(?:\$ )?[\w-]*(?:g|clang)\+\+ (?:.|\\\n)*-I|include_directories\([^)]*(?i:executorch)']

project_fault: own_target

placeholders:
  EXECUTORCH: the `executorch` folder whose headers you include

basis:
  # An installed package or framework that lacks these headers gives the line too.
  certain: own_paths

cause: |
  ExecuTorch's headers need two compiler options that this build lacks.
  {% if header %}{{ header }} is part of ExecuTorch, so libtorch is not needed.{% endif %}

steps:
  - tried: ['(?:-I|include_directories\()[^)]*portable_type/c10\b']
    do: |
      Compile your own sources with both. In CMake, linking ExecuTorch's targets adds them for you.

      ```sh
      CXXFLAGS="$CXXFLAGS -I <EXECUTORCH>/runtime/core/portable_type/c10 -DC10_USING_CUSTOM_GENERATED_MACROS"
      ```

sources:
  - https://github.com/pytorch/executorch/blob/v1.4.1/CMakeLists.txt#L463-L470

examples:
  match:
    - text: "/src/executorch/runtime/core/array_ref.h:30:10: fatal error: c10/util/irange.h: No such file or directory"
      basis: likely
      says: [portable_type/c10, C10_USING_CUSTOM_GENERATED_MACROS]
    - text: "```\n$ g++ -std=c++17 -I/src main.cpp\n/src/executorch/runtime/core/array_ref.h:30:10: fatal error: c10/util/irange.h: No such file or directory\n```"
      basis: certain
    - text: "```\n$ g++ -I/src -I/src/executorch/runtime/core/portable_type/c10 main.cpp\n/src/executorch/runtime/core/array_ref.h:30:10: fatal error: c10/util/irange.h: No such file or directory\n```"
      never: ["CXXFLAGS"]
  no_match:
    - "my_op.cpp:3:10: fatal error: c10/util/irange.h: No such file or directory"
