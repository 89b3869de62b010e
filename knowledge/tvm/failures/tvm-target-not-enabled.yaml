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
  switched_on: ['(?P<value>USE_(?:CUDA|LLVM|VULKAN|OPENCL|METAL|ROCM))(?: ?= ?| )(?:ON|1)\b']

placeholders:
  OPTION: the target's `USE_` option in `cmake/config.cmake`

cause: |
  The TVM library that Python loads was built without the code generator for {% if target %}the {{ target }}{% else %}this{% endif %} target.

steps:
  - when: option and switched_on == option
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
    - text: "  Check failed: (bf != nullptr) is false: target.build.vulkan is not enabled"
      says: [USE_VULKAN]
    - text: "ValueError: Cannot find global function target.build.cuda"
      facts: {target: cuda}
    - "AttributeError: module 'tvm.target._ffi_api' has no attribute 'llvm_lookup_intrinsic_id'"
    - "RuntimeError: LLVM version is not available, please check if you built TVM with LLVM"
    - "RuntimeError: target opencl is not enabled"
    - "InternalError: LowerToSPIRV is called but SPIRV codegen is not enabled. Please set -DUSE_VULKAN=ON."
    - "/opt/tvm/src/target/opt/build_cuda_off.cc:30: CUDA is not enabled"
  no_match:
    - "Skip because cuda is not enabled"
    - "Check failed: allow_missing Device API gpu is not enabled."
    - "SKIPPED [4] test_scan.py:20: Target metal is not enabled"
