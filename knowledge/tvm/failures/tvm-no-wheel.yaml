id: tvm-no-wheel
title: PyPI has no TVM wheel for this Python
kind: limitation
area: build
# The line does not tell whether the Python, the platform or a missing upload is the reason.
basis: likely

patterns:
  - 'all versions of apache-tvm have no wheels|No matching distribution found for apache-tvm(?:[^-\w]|$)'

cause: |
  The installer found no `apache-tvm` wheel for this Python and platform.

steps:
  - do: 'Current wheels need Python 3.10 or later. If there is none for your platform, [build TVM from source](https://tvm.apache.org/docs/install/from_source.html). Do not switch to an older Python to get a wheel of 0.14 or before, as those are years old.'

sources:
  - https://github.com/apache/tvm/blob/v0.26.0/docs/install/from_source.rst

examples:
  match:
    - "ERROR: No matching distribution found for apache-tvm"
  no_match:
    - "ERROR: No matching distribution found for apache-tvm-ffi"
