id: input-rank-mismatch
title: An input has another number of dimensions than the export's
kind: usage
area: runtime
drilled: true
statuses: [0x10, 0x12]
basis:
  # A runner may have built the input, a kernel may have resized its own tensor, and backends and
  # bindings have both mistaken a scalar's rank.
  certain: >-
    (owner.call == "reporter" or (input and given and not owner.call)) and not same_inputs and "0"
    not in [given, exported]

patterns:
  - match: &rank '[Tt]ensor rank (?:is immutable|which is immutable|is not mutable)|Attempted to change the tensor rank'
    with: ['Error (?:setting input|resizing tensor at input)']
  # Kernels and delegates say the same of their outputs, when the input was right.
  - match: *rank
    unless:
      - 'Failed to resize|KernelCall failed|CALL_DELEGATE execute failed|Check failed \(.*resize'
      - '\b(?:op_\w+|et_\w+|register_prim_ops|XNNExecutor)\.cpp:\d+\]|Backend: Failed to execute'
  - 'Input (?P<input>\d+) of method \S+ has rank (?P<given>\d+),? but the method expects rank (?P<exported>\d+)'

details:
  - 'mutable:? old(?: dim)?[:=][ ]*(?P<exported>\d+),? new(?: dim)?[:=][ ]*(?P<given>\d+)'
  - 'Error (?:setting input|resizing tensor at input) (?P<input>\d+)'

clues:
  says_same_inputs: ['(?i)\b(?:same|identical|very) (?:\w+ ){0,5}(?:example inputs?|exported with|(?:for|at|during) export)\b']
  example: ['\bexport\([^,\n]+,[ ]*\(?(?P<value>\w+)[,)]']
  executed: ['\.execute\((?:list\(|[\[(])?\*?(?P<value>\w+)[,)\]]']

let:
  shape: program.inputs[input | int].shape if input else none
  surplus: given | int - exported | int if given else 0
  same_inputs: says_same_inputs or (example and example == executed)
  is_inside: says_same_inputs and not input

# The export's own inputs fit, so a tensor that refuses them is one inside the model.
project_fault: is_inside

cause: |
  {% if is_inside %}
  A tensor gets another number of dimensions than was planned for it at export.
  {% else %}
  An input has another number of dimensions than the model was exported with.
  {% if given %}
  {% if input %}Input {{ input }}{% else %}It{% endif %} was exported with {{ exported }}, and the app passed {{ given }}.
  {% endif %}
  {% endif %}

steps:
  - when: owner.call == "project" and report.setting in ["runner", "adb-shell"]
    do: This runner makes the inputs itself, so it takes only a model that was exported for it. Export with the script and the options that its README gives, from the same release as the runner.
    last: true
  - when: report.setting == "python" and input and surplus in [1, -1]
    do: |
      {% if surplus == 1 %}There is one too many, most often a batch of 1 that the example did not have. Drop it:{% else %}One is missing, most often the batch. Add it:{% endif +%}

      ```python
      inputs[{{ input }}] = inputs[{{ input }}].{% if surplus == -1 %}un{% endif %}squeeze(0)
      ```
    last: true
  - do: |
      Give the tensor the shape of the export's example input{% if shape %}, {{ shape }}{% endif %}, dimensions of size 1 included.
      {%- if surplus == -1 %} One is missing, most often the batch.{% elif surplus == 1 %} There is one too many, often a batch of 1 that the example did not have.{% endif %}
      {%- if report.setting == "android-app" %} The data stays a flat array; only the `long[]` shape in `Tensor.fromBlob` changes.{% endif %}

more: |
  `dynamic_shapes` lets sizes vary, never their number. Inputs are matched by position, so two inputs in the wrong order give this error too.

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
    - text: "ValueError: Input 0 of method 'forward' has rank 3, but the method expects rank 2"
      facts: {input: 0, exported: 2, given: 3}
    - text: |
        [tensor_impl.cpp:78] Attempted to change the tensor rank which is immutable: old=4, new=3
        [method.cpp:1107] Error resizing tensor at input 0
        RuntimeError: method->set_inputs() for method 'forward' failed with error 0x10
      basis: certain
      says: ["inputs[0].unsqueeze(0)"]
    - text: |
        ```
        program = export(model, (x,))
        method.execute([x])
        ```
        [tensor_impl.cpp:78] Attempted to change the tensor rank which is immutable: old=2, new=1
        [method.cpp:1107] Error resizing tensor at input 0
      basis: likely
    - text: |
        ```
        $ ./llama_main --model_path net.pte
        [tensor_impl.cpp:78] Attempted to change the tensor rank which is immutable: old=1, new=2
        [method.cpp:1107] Error resizing tensor at input 0
        ```
      basis: likely
      says: [makes the inputs itself]
  no_match:
    - |
      [tensor_impl.cpp:78] Attempted to change the tensor rank which is immutable: old=3, new=2
      [op_mul.cpp:90] Check failed (error == Error::Ok): Failed to resize output tensor.
    - |
      [tensor_impl.cpp:78] Attempted to change the tensor rank which is immutable: old=0, new=1
      CoreMLBackend: Failed to execute
