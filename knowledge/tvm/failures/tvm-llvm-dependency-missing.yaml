id: tvm-llvm-dependency-missing
title: A library that LLVM needs is not installed
kind: usage
area: install

patterns:
  - match: '(?:cannot find|unable to find library) -l(?P<library>xml2|z|zstd|tinfo)(?:[^\w-]|$)'
    with: ['(?i)llvm']

clues:
  cross_build: ['CMAKE_TOOLCHAIN_FILE|\b(?:aarch64|arm|riscv64)-[\w-]+-(?:ld|g\+\+)|\bNDK\b']
  installed: ['\b(?P<value>(?:libxml2|zlib1g|libzstd|libtinfo)-dev)\b']

let:
  package: '{"xml2": "libxml2-dev", "z": "zlib1g-dev", "zstd": "libzstd-dev", "tinfo": "libtinfo-dev"}.get(library or "")'

basis:
  # A cross build needs the target's copy, and with the package installed TVM's build may be at fault.
  certain: not cross_build and installed != package

placeholders:
  PACKAGE: the development package of the library that the linker names

cause: |
  LLVM needs a system library whose development package is not installed.
  {% if library %}The library is {{ library }}. Its package without `-dev` is not enough to link against.{% endif %}

steps:
  - do: |
      Install it, and build again. On Ubuntu or Debian:

      ```sh
      sudo apt install {{ package or "<PACKAGE>" }}
      ```

sources:
  - https://github.com/apache/tvm/blob/v0.26.0/cmake/utils/FindLLVM.cmake#L195-L211
  - https://github.com/apache/tvm/blob/v0.24.0/docs/install/from_source.rst

examples:
  match:
    - text: "```\n-- Found LLVM_LIBS\n/usr/bin/ld: cannot find -lxml2\n```"
      basis: certain
      says: [libxml2-dev]
    - text: "```\n$ cmake -DUSE_LLVM=ON -DCMAKE_TOOLCHAIN_FILE=arm.cmake ..\nld: cannot find -lz\n```"
      basis: likely
      says: [zlib1g-dev]
  no_match:
    - "With LLVM 17:\n/usr/bin/ld: cannot find -lzmq"
