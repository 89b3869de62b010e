id: system-library-too-old
title: The C or C++ library is older than the one that the binary was built for
kind: usage
area: build

patterns:
  - match: '(?P<library>\S*lib(?:c|m|stdc\+\+)\.so\.6): version .(?P<needed>(?:GLIBC|GLIBCXX|CXXABI)_[\d.]+). not found \(required by (?P<binary>[^)\s]+)'
    when: binary is matching "executorch|_runner|_main$|portable_lib" and binary is not matching "buck2|(?i:qnn)"

clues:
  cross_compiles: ['(?i)cross[- ]?compil|\b(?:aarch64|arm)-linux-gnu\w*-g(?:cc|\+\+)']

let:
  in_conda: library is matching "conda|forge|mamba|/envs/" and library is matching "stdc"

basis:
  # The project may have built a wheel on too new a system.
  certain: in_conda or cross_compiles

cause: |
  The binary was built against a newer system library than the one that it loads.
  {% if needed %}It needs {{ needed }}, which {% if in_conda %}the conda environment's own copy of `libstdc++`{% else %}{{ library }}{% endif %} does not have.{% endif %}

steps:
  - when: in_conda
    do: |
      Update the environment's copy, which is loaded in place of the system's:

      ```sh
      conda install -c conda-forge libstdcxx-ng
      ```
    last: true
  - do: Build on the machine that runs it, or {% if cross_compiles %}cross-compile {% endif %}in a container of that machine's system release. Updating packages does not help, since a release keeps its version of these libraries.
  - do: Move the machine to a newer system release. `ldd --version` prints its glibc.

sources:
  - https://gcc.gnu.org/onlinedocs/libstdc++/manual/abi.html

examples:
  match:
    - text: "ImportError: /opt/conda/envs/et/lib/libstdc++.so.6: version `GLIBCXX_3.4.32' not found (required by /opt/conda/envs/et/lib/python3.11/site-packages/executorch/extension/pybindings/_portable_lib.so)"
      basis: certain
      says: [libstdcxx-ng]
    - text: "./executor_runner: /lib/aarch64-linux-gnu/libc.so.6: version `GLIBC_2.34' not found (required by ./executor_runner)"
      basis: likely
  no_match:
    - "./tool: /lib/x86_64-linux-gnu/libc.so.6: version `GLIBC_2.34' not found (required by ./tool)"
