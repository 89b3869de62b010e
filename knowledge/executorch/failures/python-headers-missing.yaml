id: python-headers-missing
title: Python's C headers are not installed
kind: usage
area: build

patterns:
  - 'fatal error: ''?Python\.h(?:: No such file|'' file not found)'
  - '(?:includes non-existent path|[Mm]issing) [`"]?/usr/include/python(?P<python>3\.\d+)'
  - match: '(?P<status>-- )?Could NOT find Python3? \(missing:[\w\s.]*(?:_INCLUDE_DIRS|Development)'
    # As a status line, it reports an optional search.
    when: not status

derive:
  python: report.python.split(".")[:2] | join(".")

basis:
  # Python brings its headers on macOS and Windows, and a cross build may only be looking in the wrong place.
  certain: report.os not in ("macos", "windows") and not report.toolchain

cause: |
  Building the Python bindings needs Python's C headers, and this Python has none installed.

steps:
  - when: report.os in ("macos", "windows")
    do: Build in a conda environment, whose Python comes with its headers. Delete `pip-out` first, since CMake remembers the Python that it found.
    last: true
  - do: |
      Install them, then delete `pip-out` and build again. On Ubuntu or Debian (Fedora calls the package `python3-devel`):

      ```sh
      sudo apt install python{{ python or 3 }}-dev
      ```

sources:
  - https://github.com/pytorch/executorch/blob/v1.4.1/docs/source/using-executorch-faqs.md

examples:
  match:
    - text: "pybind11/detail/common.h:274:10: fatal error: Python.h: No such file or directory"
      basis: certain
      says: ["python3-dev"]
    - text: "  Imported target \"pybind11::module\" includes non-existent path\n\n    \"/usr/include/python3.12\""
      says: ["python3.12-dev"]
    - text: "Could NOT find Python3 (missing: Python3_INCLUDE_DIRS Development.Module)"
    - text: "On macOS 15:\nbindings.cpp:9:10: fatal error: 'Python.h' file not found"
      basis: likely
      never: ["apt"]
  no_match:
    - "-- Found Python3: /usr/include/python3.12"
    - "Could NOT find Python3 (missing: Interpreter)"
    - "-- Could NOT find Python3 (missing: Development.Embed)"
