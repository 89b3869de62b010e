id: checkout-directory-name
title: The checkout is not named executorch
kind: limitation
area: build

patterns:
  - match: 'directory named exactly `?executorch`?; found `?(?P<directory>[\w.+-]*\w)'
    facts: {shown_by: cmake}
  - match: 'must be cloned into a directory named'
    facts: {shown_by: cmake}
  # Before 0.5 nothing checks the name: headers are not found, or come from a clone next door.
  - match: '/(?P<directory>[\w.+-]+)/(?:runtime|kernels|schema)/[\w/]+\.cpp:\d+:\d+: fatal error: ''?executorch/runtime/[\w/]+\.h'
    when: directory is matching "(?i)executorch" and directory != "executorch"
    facts: {shown_by: compiler}
  - match: '/(?P<directory>[\w.+-]+)/\.\./executorch/(?:runtime|kernels|extension|backends)/'
    with: ['/(?P<compiled_in>[\w.+-]+)/(?:runtime|kernels|extension|backends)/[\w/]+\.cpp:\d+:\d+: (?:fatal )?error']
    when: directory == compiled_in and directory not in ("executorch", "..")
    facts: {shown_by: compiler}
  - '(?i)\b(?:clone|checkout|repo|repository|directory|folder|dir) (?:name )?(?:must be|has to be|needs to be|is not|isn''t|not) (?:(?:named|called|exactly) )+[`''"]?executorch(?:[^\w/-]|$)'
  - '(?i)\b(?:unless|only if|only when) (?:\w+ )*?(?:clone|checkout|repo|repository|directory|folder|dir) is (?:named|called) [`''"]?executorch\b'
  - '(?i)\b(?:directory|folder|dir|clone|checkout) (?:(?:is|named|called|name|something|anything) )*other than [`''"]?executorch\b'
  - match: '/(?P<directory>executorch[-_][\w.+-]+)/(?:runtime|kernels|schema)/[\w/]+\.cpp:\d+:\d+: error: (?:invalid conversion|too (?:few|many) arguments|no (?:matching|declaration|member))'

clues:
  fetched: ['FetchContent|_deps/|CPMAddPackage']

placeholders:
  CLONE: the checkout's folder

basis:
  # Any other compile error in such a folder may be a plain bug, and whoever names the rule knows it.
  certain: shown_by

cause: |
  ExecuTorch builds only in a folder named exactly `executorch`.
  {% if directory %}Yours is {{ directory }}. {% endif %}Its sources include `<executorch/...>` through the parent folder.

steps:
  - when: fetched or directory == "executorch-src"
    do: In `FetchContent_Declare`, set `SOURCE_DIR` to a path that ends in `/executorch`, such as `${CMAKE_BINARY_DIR}/executorch`.
    last: true
  - do: |
      Move the checkout into a parent of its own, so that no other clone lies next to it. Then delete `cmake-out` and `pip-out`, and build again:

      ```sh
      mkdir et && mv ./{{ directory or "<CLONE>" }} et/executorch
      ```

sources:
  - https://github.com/pytorch/executorch/blob/v1.4.1/CMakeLists.txt

examples:
  match:
    - text: "  The ExecuTorch repo must be cloned into a directory named exactly\n  `executorch`; found `executorch-src`.  See"
      basis: certain
      facts: {directory: executorch-src}
    - text: "/src/executorch-0.3/runtime/core/evalue.cpp:9:10: fatal error: executorch/runtime/core/evalue.h: No such file or directory"
      basis: certain
      facts: {directory: executorch-0.3}
    - text: "/src/et2/runtime/executor/program.cpp:80:3: error: no member named 'x'\n/src/et2/../executorch/runtime/core/result.h:30:7: note: declared here"
      facts: {directory: et2}
    - text: "The build breaks if the folder is not called executorch"
    - text: "It builds only if the clone is named executorch"
      basis: likely
    - "Cloning into a folder other than executorch breaks the build"
    - text: "/src/executorch_old/runtime/executor/program.cpp:80:9: error: no declaration matches 'load'"
      basis: likely
  no_match:
    - "/src/executorch/runtime/executor/program.cpp:80:3: error: no member named 'x'\n/src/executorch/../executorch/runtime/core/result.h:30:7: note: declared here"
    - "I made a conda environment named executorch."
