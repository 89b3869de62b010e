id: input-exceeds-bound
title: A dynamic input is larger than its exported maximum
kind: usage
area: runtime
drilled: true
statuses: [0x10, 0x12]
remedy: dynamic-shapes

patterns:
  - match: &resize '\bresize (?:a bounded tensor|an upper bounded tensor|a tensor with dynamism)'
    with: ['Error (?:setting input|resizing tensor at input)']
  # Kernels and delegates say the same of their outputs, when the input was right.
  - match: *resize
    unless:
      - 'Failed to resize|KernelCall failed|CALL_DELEGATE execute failed|Check failed \(.*resize'
      - '\b(?:op_\w+|XNNExecutor)\.cpp:\d+\]|Backend: Failed to execute'
      - '(?i)\b(?:same|identical|very) (?:\w+ ){0,5}(?:example inputs?|exported with|(?:for|at|during) export)\b'

details:
  - 'capacity of (?P<first>\d+) elements to (?P<second>\d+)'
  - 'to (?P<second>\d+) which is beyond its capacity (?P<first>\d+)'
  - 'tensor (?:with dynamism \d+ )?to \d+ which is beyond its (?P<in_bytes>capacity)'
  - 'Error (?:setting input|resizing tensor at input) (?P<input>\d+)'

# 0.4 and 0.5 print the two sizes swapped, and the bound is always the smaller.
derive:
  bound: '[first | int, second | int] | min if first else none'
  needed: '[first | int, second | int] | max if first else none'

let:
  limit: program.inputs[input | int].shape if input else none

placeholders:
  LARGEST: the largest size of that dimension that the app will pass

cause: |
  An input is larger than the maximum that it was exported with.
  {% if bound %}
  {% if input %}Input {{ input }}{% else %}It{% endif %} has room for {{ bound }} {% if in_bytes %}bytes{% else %}elements{% endif %}, and the app passed {{ needed }}{% if first == needed %} (this release prints the two swapped){% endif %}.
  {% endif %}

steps:
  - do: |
      Export again with a larger `max` on the dimension that varies{% if bound | default(0) | int %}, at least {{ "%g" | format((needed | int / bound | int) | round(2, "ceil")) }} times the present one{% endif %}. With `Dim.AUTO` or no `max`, the example's own size can become the limit.

      ```python
      size = torch.export.Dim("size", max=<LARGEST>)
      ```
  - do: Memory is planned for the maximum, whatever you pass. If that is too much, cut or split the input{% if limit %} to fit {{ limit }}{% endif %}.

more: |
  - The limit is on the whole tensor, all dimensions multiplied, so a dimension that is not dynamic but has the wrong size also exceeds it.
  - For an LLM, the limit on the tokens of one call is the export's `max_seq_length`.

sources:
  - https://github.com/pytorch/executorch/blob/v1.4.1/runtime/core/portable_type/tensor_impl.cpp
  - https://github.com/pytorch/executorch/blob/v1.4.1/docs/source/using-executorch-faqs.md

examples:
  match:
    - text: |
        [tensor_impl.cpp:122] Attempted to resize a bounded tensor with a maximum capacity of 100 elements to 150 elements.
        [method.cpp:1107] Error resizing tensor at input 1
      facts: {bound: 100, needed: 150, input: 1}
      says: [1.5 times]
    - text: "E 00:00:00.2 executorch:tensor_impl.cpp:105] Attempted to resize a bounded tensor with capacity of 900 elements to 300 elements."
      facts: {bound: 300, needed: 900}
      says: [swapped]
    - text: "Attempted to resize a tensor with dynamism 1 to 4096 which is beyond its capacity 1024"
      facts: {bound: 1024, needed: 4096}
      says: [1024 bytes]
    - "Attempted to resize an upper bounded tensor to 64 which is beyond its capacity 32"
    - "...to resize a bounded tensor with a maximum capacity of 10 elements to 12 elements."
  no_match:
    - |
      [tensor_impl.cpp:122] Attempted to resize a bounded tensor with a maximum capacity of 4 elements to 6 elements.
      [method.cpp:1347] KernelCall failed at instruction 0:3 in operator aten::nonzero.out: 0x12
