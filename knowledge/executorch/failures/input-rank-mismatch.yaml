id: input-rank-mismatch
title: An input has another number of dimensions than the export's
kind: usage
area: runtime
statuses: [0x10, 0x12]

patterns:
  - match: &rank '[Tt]ensor rank (?:is immutable|which is immutable|is not mutable)|Attempted to change the tensor rank'
    with: ['Error (?:setting input|resizing tensor at input)']
  # Kernels and delegates say the same of their outputs, when the input was right.
  - match: *rank
    unless:
      - 'Failed to resize|KernelCall failed|CALL_DELEGATE execute failed|Check failed \(.*resize'
      - '\b(?:op_\w+|XNNExecutor)\.cpp:\d+\]|Backend: Failed to execute'
      - '(?i)\b(?:same|identical|very) (?:\w+ ){0,5}(?:example inputs?|exported with|(?:for|at|during) export)\b'

details:
  - 'mutable:? old(?: dim)?[:=][ ]*(?P<exported>\d+),? new(?: dim)?[:=][ ]*(?P<given>\d+)'
  - 'Error (?:setting input|resizing tensor at input) (?P<input>\d+)'

cause: |
  An input has another number of dimensions than the model was exported with.
  {% if given %}
  {% if input %}Input {{ input }}{% else %}It{% endif %} was exported with {{ exported }}, and the app passed {{ given }}.
  {% endif %}

fix: |
  {% set shape = program.inputs[input | int].shape if input else none %}
  give the tensor the shape of the export's example input{% if shape %}, {{ shape }}{% endif %}, dimensions of size 1 included.
  {% if given and exported | int == given | int + 1 %}
  One is missing, most often the batch: an image is `(1, 3, H, W)`, not `(3, H, W)`.
  {% elif given and exported | int + 1 == given | int %}
  There is one too many, often a batch of 1 that the example did not have.
  {% endif %}
  {% if report.api == "java" %}
  The data stays a flat array; only the `long[]` shape in `Tensor.fromBlob` changes.
  {% endif %}
  `dynamic_shapes` does not help here: it lets sizes vary, never their number.
  {% if not shape %}

  `edgetriage inspect model.pte` prints the shapes that a program takes.
  {% endif %}

more: |
  Inputs are matched by position, so two inputs in the wrong order give this error too.

sources:
  - https://github.com/pytorch/executorch/blob/v1.4.1/runtime/core/portable_type/tensor_impl.cpp

examples:
  match:
    - text: |
        [tensor_impl.cpp:78] Attempted to change the tensor rank which is immutable: old=4, new=3
        [method.cpp:1107] Error resizing tensor at input 0
      facts: {exported: 4, given: 3, input: 0}
      says: [the batch]
    - text: "I/ETLOG(61): ETensor rank is immutable old: 1 new: 2"
      says: [one too many]
    - text: "Tensor rank is not mutable: old dim: 2 new dim: 5"
      facts: {exported: 2, given: 5}
    - "Attempted to change the tensor rank"
  no_match:
    - |
      [tensor_impl.cpp:78] Attempted to change the tensor rank which is immutable: old=3, new=2
      [op_mul.cpp:90] Check failed (error == Error::Ok): Failed to resize output tensor.
    - |
      [tensor_impl.cpp:78] Attempted to change the tensor rank which is immutable: old=0, new=1
      CoreMLBackend: Failed to execute
