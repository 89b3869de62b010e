id: tvm-no-wheel
title: PyPI has no TVM wheel for this Python
kind: limitation
area: build
basis: certain

patterns:
  - 'all versions of apache-tvm have no wheels|No matching distribution found for apache-tvm(?:[^-\w]|$)'

cause: |
  The installer found no `apache-tvm` wheel for this Python and platform.

steps:
  - do: Ask for a current release, with `pip install "apache-tvm>=0.25"`, on Python 3.10 or later. Do not switch to an older Python to get a wheel of 0.14 or before, as those are years old.
  - do: If your platform has no wheel, [build TVM from source](https://tvm.apache.org/docs/install/from_source.html).

sources:
  - https://github.com/apache/tvm/blob/v0.26.0/docs/install/from_source.rst

examples:
  match:
    - "ERROR: No matching distribution found for apache-tvm"
  no_match:
    - "ERROR: No matching distribution found for apache-tvm-ffi"
