id: tvm-opencl-work-group-size
title: An OpenCL kernel asks for too many threads
kind: usage
area: runtime

patterns:
  - match: '\b(?P<error>CL_INVALID_WORK_(?:GROUP|ITEM)_SIZE)\b'
    # A tuner tries sizes that fail, and goes on.
    when: &not_a_trial line is not matching "MeasureResult|\\bcase CL_"
  - match: 'OpenCL Error, code=-5[45]\b'
    when: *not_a_trial
  - match: '(?i)\binvalid work[-\s]?group size|clEnqueueNDRangeKernel\S* (?:\w+ ){1,3}-5[45]\b'
    when: *not_a_trial

clues:
  own_schedule: ['(?:\.bind|thread_axis)\(.*threadIdx\.[xyz]']

basis:
  # Some of TVM's own schedules ignore the device's limit.
  certain: own_schedule and owner.export == "reporter"

cause: |
  A kernel was scheduled with more threads per work group than this OpenCL device allows for it.
  {% if error %}The driver answered {{ error }}.{% endif %}

steps:
  - when: own_schedule
    do: Lower the split factors in your schedule. The extents bound to `threadIdx.x`, `y` and `z` multiply, and the product must not pass the device's `max_threads_per_block`.
  - do: |
      Tell TVM the device's limit and build again. A kernel that needs many registers gets less than that, so halve it if the error stays:

      ```python
      limit = tvm.opencl(0).max_threads_per_block  # over RPC: remote.cl(0)
      target = tvm.target.Target({"kind": "opencl", "max_num_threads": limit})
      ```

more: |
  The `opencl` target assumes 256 threads. Some built-in schedules have fixed sizes, and tuning logs hold the sizes of the GPU that they were made on, so tune on this device where you can. Old releases take the limit only from the device kind, such as `opencl -device=mali`.

sources:
  - https://github.com/apache/tvm/blob/v0.19.0/src/target/target_kind.cc
  - https://github.com/apache/tvm/blob/v0.19.0/src/runtime/opencl/opencl_module.cc

examples:
  match:
    - "Check failed: e == CL_SUCCESS OpenCL Error, code=-54: CL_INVALID_WORK_GROUP_SIZE"
    - "RPCError: Check failed: (e == CL_SUCCESS) is false: OpenCL Error, code=-55: CL_INVALID_WORK_ITEM_SIZE"
    - text: "clEnqueueNDRangeKernel failed with -54"
      basis: likely
    - text: "```\nsch.bind(inner, \"threadIdx.x\")\nf = tvm.build(sch.mod, target=\"opencl\")\n```\nOpenCL Error, code=-54: CL_INVALID_WORK_GROUP_SIZE"
      says: [split factors]
      basis: certain
  no_match:
    - "Check failed: e == CL_SUCCESS OpenCL Error, code=-5: CL_OUT_OF_RESOURCES"
    - "local = CL_KERNEL_WORK_GROUP_SIZE"
    - "No: 7 GFLOPS: 0.00/9.1 result: MeasureResult(costs=(RuntimeError('OpenCL Error, code=-54: CL_INVALID_WORK_GROUP_SIZE'),))"
