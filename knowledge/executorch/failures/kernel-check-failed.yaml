id: kernel-check-failed
title: A kernel refused its arguments
kind: limitation
area: runtime
fallback: true
basis: likely

patterns:
  - match: 'KernelCall failed at instruction \S+ in operator (?P<operator>\w+::\w+(?:\.\w+)?)'
    with: ['Check failed \(']
    weak: true

clues:
  index: ['Index -?\d+ is out of bounds|>= weight\.size|[Ii]ndex.* out of (?:range|bounds)']
  unbroadcastable: ['should be broadcastable|not broadcastable']
  resized: ['Failed to resize|Attempted to resize|resize_tensor\(']
  explained: ['Check failed \([^\n]*?\):[ ](?P<value>[A-Z][^\n]{12,160})']
  condition: ['Check failed \((?P<value>[^\n]{12,120}?)\):']
  compared: ['(?i)\b(?:portable|eager|pytorch)\b[^.\n]*\b(?:right|correct|fine|works)\b']

cause: |
  A CPU kernel refused its arguments.

steps:
  - do: Run the PyTorch model on the very inputs that the app passes. If it accepts them, the kernel lacks a case.

ask: |
  **{% if operator %}The CPU kernel of {{ operator }}{% else %}A CPU kernel{% endif %} refused its arguments.**
  {%- if index %} An index is out of range.{% elif unbroadcastable %} Its inputs have sizes that cannot be broadcast. The runtime does not check that inputs which share a `Dim` are equally long, so compare the sizes that you pass.{% elif resized %} Its output does not have the shape that was planned at export.{% elif explained %} It says {{ explained }}{% elif condition %} It requires {{ condition }}.{% endif +%}

  {% if compared %}
  Since the same inputs work elsewhere, this is probably ExecuTorch's to mend. Which shapes and dtypes do that operator's arguments have?
  {% elif report.backend and report.backend != "cortex-m" %}
  Does it run on the same inputs when you lower it with no partitioner? If so, the delegate hands this kernel a wrong tensor. If not, and PyTorch accepts those inputs, it is a gap in the kernel.
  {% else %}
  Does the PyTorch model accept the very same inputs? If so, it is a gap in the kernel{% if report.newest_failing is not since kernel(none).newest %}, which a newer runtime may have closed{% endif %}. The shapes and dtypes of that operator's arguments are then what a maintainer needs.
  {% endif %}

sources:
  - https://github.com/pytorch/executorch/blob/v1.4.1/runtime/executor/method.cpp

examples:
  match: []
  ask:
    - text: |
        E executorch:op_topk.cpp:60] Check failed (k <= in.size(dim)): k is too large
        E executorch:method.cpp:1338] KernelCall failed at instruction 0:3 in operator aten::topk.values: 0x12
      says: ["aten::topk.values", very same inputs]
    - text: |
        In eager mode it works.
        E executorch:op_topk.cpp:60] Check failed (k <= in.size(dim)): k is too large
        E executorch:method.cpp:1338] KernelCall failed at instruction 0:3 in operator aten::topk.values: 0x12
      says: [Which shapes]
      never: [very same inputs]
    - text: |
        E executorch:broadcast_util.cpp:216] Two input tensors should be broadcastable.
        E executorch:op_mul.cpp:40] Check failed (resize_to_broadcast_target_size(a, b, out) == Error::Ok):
        E executorch:method.cpp:1038] KernelCall failed at instruction 0:1 in operator aten::mul.out: 0x12
      says: [compare the sizes]
    - text: |
        E executorch:op_topk.cpp:60] Check failed (k <= in.size(dim)):
        E executorch:method.cpp:1338] KernelCall failed at instruction 0:3 in operator aten::topk.values: 0x12
      says: [It requires]
      never: [It says]
  no_match:
    - |
      E executorch:op_topk.cpp:60] Check failed (k <= in.size(dim)): k is too large
      E executorch:method.cpp:1338] KernelCall failed at instruction 0:3 in operator aten::topk.values: 0x12
