id: tvm-target-not-enabled
title: TVM was built without that code generator
kind: usage
area: build
outranks: [tvm-stale-library]

patterns:
  - match: '\bTarget [`"'']?(?P<target>\w+)[`"'']?(?: -\S+)* (?:is )?not enabled'
    when: &not_a_skipped_test line is not matching "(?i)skip"
  - match: '\btarget `?(?P<target>llvm|cuda|nvptx|rocm|vulkan|opencl|metal)`? is not enabled'
    when: *not_a_skipped_test
  - 'target\.build\.(?P<target>\w+)[`"'']? (?:is )?not (?:enabled|found|registered)'
  - 'Cannot find global function:? [`"'']?(?:target\.build\.|codegen\.build_)(?P<target>\w+)'
  - match: 'LLVM version is not available, please check|TVM was not built with LLVM enabled|did you build with LLVM enabled|codegen\.codegen_blob is not presented'
    facts: {target: llvm}
  - match: '(?:has no attribute|Cannot find global function:?) [`"'']?(?:target\.|codegen\.)?llvm_(?:lookup_intrinsic_id|version_major|get_\w+)'
    facts: {target: llvm}
  - match: 'SPIRV codegen is not enabled'
    facts: {target: vulkan}
  - match: 'build_cuda_off\.cc.*CUDA is not enabled'
    facts: {target: cuda}

derive:
  option: >-
    {"llvm": "USE_LLVM", "nvptx": "USE_LLVM", "cuda": "USE_CUDA", "rocm": "USE_ROCM", "vulkan": "USE_VULKAN",
    "opencl": "USE_OPENCL", "metal": "USE_METAL", "hexagon": "USE_HEXAGON", "opengl": "USE_OPENGL"}.get(target or "")

clues:
  makefile: ['config\.mk\b']
  # Not after "set" or "with" in a message of TVM's, which names the option as advice.
  llvm_on: ['(?m)(?:^|[(`]|[^t]\W-D|^-D|[^h]\s|(?:built|TVM|source) with )USE_LLVM[ =]+(?:ON\b|1\b|\S*llvm-config)']
  cuda_on: ['(?m)(?:^|[(`]|[^t]\W-D|^-D|[^h]\s|(?:built|TVM|source) with )USE_CUDA[ =]+(?:ON\b|1\b)']
  opencl_on: ['(?m)(?:^|[(`]|[^t]\W-D|^-D|[^h]\s|(?:built|TVM|source) with )USE_OPENCL[ =]+(?:ON\b|1\b)']
  vulkan_on: ['(?m)(?:^|[(`]|[^t]\W-D|^-D|[^h]\s|(?:built|TVM|source) with )USE_VULKAN[ =]+(?:ON\b|1\b)']
  metal_on: ['(?m)(?:^|[(`]|[^t]\W-D|^-D|[^h]\s|(?:built|TVM|source) with )USE_METAL[ =]+(?:ON\b|1\b)']
  rocm_on: ['(?m)(?:^|[(`]|[^t]\W-D|^-D|[^h]\s|(?:built|TVM|source) with )USE_ROCM[ =]+(?:ON\b|1\b)']

let:
  switched_on: >-
    {"USE_LLVM": llvm_on, "USE_CUDA": cuda_on, "USE_OPENCL": opencl_on, "USE_VULKAN": vulkan_on, "USE_METAL": metal_on, "USE_ROCM": rocm_on}.get(option or "")

placeholders:
  OPTION: the target's `USE_` option in `cmake/config.cmake`

basis:
  # A target with no option may be one that TVM forgot to register, and a wheel should have LLVM.
  certain: option and not (report.install == "pip" and option == "USE_LLVM")

cause: |
  The TVM library that Python loads was built without the code generator for {% if target %}the {{ target }}{% else %}this{% endif %} target.

steps:
  - when: report.install == "pip"
    do: A wheel's options are fixed when it is made. [Build TVM from source](https://tvm.apache.org/docs/install/from_source.html) with `set({{ option or "<OPTION>" }} ON)` in `build/config.cmake`, and uninstall the wheel.
    last: true
  - when: switched_on
    do: You have {{ option }} on, so the build did not pick it up, or Python loads another copy of TVM. {% if makefile %}Run `make clean` and build again{% else %}Set it in `build/config.cmake`, whose values override `-D` flags, and build in a clean folder{% endif %}, then check that `tvm.__file__` is in that checkout.
    last: true
  - do: |
      Switch it on and rebuild{% if target == "nvptx" %} (this target needs `USE_CUDA` too){% endif %}. From TVM's source folder:

      {% include "rebuild-with-option.md" %}
  - do: Check `tvm.__file__`, since Python may load another copy of TVM.

more: |
  CMake reads `build/config.cmake`, not the template in `cmake/`. `USE_LLVM` also takes the path of `llvm-config`, and `USE_CUDA` the toolkit's folder. GPU targets need LLVM as well, for their host code.

sources:
  - https://github.com/apache/tvm/blob/v0.19.0/src/target/codegen.cc
  - https://github.com/apache/tvm/blob/v0.20.0/python/tvm/tir/build.py
  - https://github.com/apache/tvm/blob/v0.26.0/docs/install/from_source.rst

examples:
  match:
    - text: "TVMError: [09:01:02] src/codegen/codegen.cc:46: Check failed: bf != nullptr: Target llvm -mcpu=core-avx2 is not enabled"
      says: [USE_LLVM]
      basis: certain
    - text: "  Check failed: (bf != nullptr) is false: target.build.vulkan is not enabled"
      says: [USE_VULKAN]
    - text: "ValueError: Cannot find global function target.build.cuda"
      facts: {target: cuda}
    - "AttributeError: module 'tvm.target._ffi_api' has no attribute 'llvm_lookup_intrinsic_id'"
    - "RuntimeError: LLVM version is not available, please check if you built TVM with LLVM"
    - "RuntimeError: target opencl is not enabled"
    - text: "InternalError: LowerToSPIRV is called but SPIRV codegen is not enabled. Please set -DUSE_VULKAN=ON."
      never: [You have]
    - "/opt/tvm/src/target/opt/build_cuda_off.cc:30: CUDA is not enabled"
    - text: "set(USE_LLVM llvm-config-15)\nset(USE_CUDA ON)\nValueError: Cannot find global function target.build.llvm"
      says: [clean folder]
    - text: "$ pip install apache-tvm\nValueError: Cannot find global function target.build.llvm"
      says: [uninstall the wheel]
      basis: likely
  no_match:
    - "Skip because cuda is not enabled"
    - "Check failed: allow_missing Device API gpu is not enabled."
    - "SKIPPED [4] test_scan.py:20: Target metal is not enabled"
