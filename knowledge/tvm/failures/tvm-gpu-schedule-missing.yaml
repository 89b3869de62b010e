id: tvm-gpu-schedule-missing
title: A function was built for a GPU without a GPU schedule
kind: usage
area: compile

patterns:
  - 'Variable `?(?P<variable>[\w.]+)`? is directly accessed by (?:the )?host memory'
  - 'is directly accessed by (?:the )?host memory|Direct host side access to device memory is detected'
  - match: '(?i)did you forget to bind'
    unless: ['cannot find device code']
  - 'Memory verification failed with the following errors'
  # Only a warning, which also comes when every operator went to an external library.
  - match: 'cannot find device code'
    weak: true

details:
  - '\b(?P<layer>relax|relay|nnvm)\.(?:build|frontend|transform|compiler)'

clues:
  te_schedule: ['\bcreate_schedule\(']
  binds: ['\.bind\(|thread_binding\(|DefaultGPUSchedule|ApplyDefaultSchedule|get_default_pipeline|MetaSchedule|tune_\w+\(']
  hand_written: ['@T\.prim_func|create_prim_func\(|\bcreate_schedule\(']
  uses_relax: ['\btvm\.compile\(|\bR\.function\b|DefaultGPUSchedule|ApplyDefaultSchedule']
  # It is written for the CPU, so its reader has changed the target.
  quick_start: ['\bquick_start\.py']

let:
  is_tensor_ir: layer == "relax" or uses_relax or report.version is since "0.20.dev0" or (hand_written and not te_schedule)
  has_s_tir: report.version is since "0.24.0"

project_fault: owner.export != "reporter" and "project" in (owner.frame, owner.export) and not quick_start

basis:
  # Relay, the tuner and, from 0.24 on, Relax schedule by themselves, so there the gap is TVM's.
  certain: >-
    owner.export == "reporter" and not binds and layer not in ["relay", "nnvm"] and (hand_written or
    report.version is not since "0.24.dev0")

cause: |
  A function is compiled for a GPU, but its loops are not bound to GPU threads, so it would touch device memory from the host.

steps:
  - when: layer in ["relay", "nnvm"]
    do: One operator got a generic schedule where it needs a GPU one, and the function printed with the error shows which. Check that the target is the same in tuning and in building, try a newer TVM, or keep that operator on the CPU.
    last: true
  - when: not te_schedule and (is_tensor_ir or not report.version)
    tried: ['DefaultGPUSchedule|ApplyDefaultSchedule']
    do: |
      Give the functions a GPU schedule before building, with `target` as your `tvm.target.Target`:

      ```python
      from tvm import relax, {% if has_s_tir %}s_tir{% else %}tir{% if not report.version %}  # s_tir from 0.24 on{% endif %}{% endif +%}

      with target:
          mod = relax.transform.LegalizeOps()(mod)
          mod = {% if has_s_tir %}s_tir{% else %}tir{% endif %}.transform.DefaultGPUSchedule()(mod)
      executable = {% if hand_written and layer != "relax" %}tvm{% else %}relax{% endif %}.build(mod, target=target)
      ```
  - when: te_schedule or not is_tensor_ir
    do: |
      Bind an outer loop of every stage to `blockIdx.x` and an inner one to `threadIdx.x`. With a TE schedule `s` and an output `C`:

      ```python
      block, thread = s[C].split(C.op.axis[0], factor=64)
      s[C].bind(block, te.thread_axis("blockIdx.x"))
      s[C].bind(thread, te.thread_axis("threadIdx.x"))
      ```

more: |
  `DefaultGPUSchedule` is correct but not fast; from 0.24 on it is in `tvm.s_tir.transform`. From 0.20 on, `relax_pipeline=relax.get_default_pipeline(target)` in the build call applies DLight's faster schedules, and from 0.24 on that is the default for GPU targets.

sources:
  - https://github.com/apache/tvm/blob/v0.22.0/src/tir/analysis/verify_memory.cc
  - https://github.com/apache/tvm/blob/v0.22.0/python/tvm/tir/transform/transform.py
  - https://github.com/apache/tvm/blob/v0.24.0/python/tvm/relax/vm_build.py

examples:
  match:
    - text: |
        ex = relax.build(mod, "metal")
        Variable `T_add` is directly accessed by host memory (it is not contained in a thread environment or in the function arguments.
      says: [DefaultGPUSchedule, LegalizeOps]
    - text: "ValueError: Direct host side access to device memory is detected in fuse_dense. Did you forget to bind?"
      says: [threadIdx.x]
      basis: likely
    - "RuntimeError: Memory verification failed with the following errors:"
    - text: "```\ns = te.create_schedule(B.op)\nf = tvm.build(s, [A, B], \"cuda\")\n```\nDid you forget to bind?"
      says: [threadIdx.x]
      never: [DefaultGPUSchedule]
      basis: certain
    - text: "```\nlib = relay.build(mod, \"cuda\")\n```\nDid you forget to bind?"
      says: [generic schedule]
      basis: likely
    - text: "```\nmod = tir.transform.DefaultGPUSchedule()(mod)\nex = relax.build(mod, target)\n```\nDid you forget to bind?"
      never: [threadIdx.x]
      basis: likely
    - text: "  File \"customize_opt.py\", line 200, in <module>\nRuntimeError: Memory verification failed with the following errors:"
      says: [a bug in TVM itself]
    - text: "  File \"quick_start.py\", line 150, in <module>\n    ex = tvm.compile(mod, target)\nRuntimeError: Memory verification failed with the following errors:"
      says: [DefaultGPUSchedule]
  no_match:
    - "UserWarning: Specified target cuda, but cannot find device code, did you do bind?"
    - "OSError: [Errno 98] failed to bind the RPC server"
