id: input-exceeds-bound
title: A dynamic input is larger than its exported maximum
kind: usage
area: runtime
drilled: true
statuses: [0x10, 0x12]
remedy: dynamic-shapes
basis:
  # A runner may have built the input, a kernel may have resized its own tensor, and export may have
  # planned less room than the declared maximum.
  certain: >-
    (owner.call == "reporter" or (bound and (input or declared) and not (owner.call or owner.export
    == "project"))) and not (same_inputs or (declared and bound and bound | int % declared | int))

patterns:
  - match: &resize '\bresize (?:a bounded tensor|an upper bounded tensor|a tensor with dynamism)'
    with: ['Error (?:setting input|resizing tensor at input)']
  # Kernels and delegates say the same of their outputs, when the input was right.
  - match: *resize
    unless:
      - 'Failed to resize|KernelCall failed|CALL_DELEGATE execute failed|Check failed \(.*resize'
      - '\b(?:op_\w+|et_\w+|register_prim_ops|XNNExecutor)\.cpp:\d+\]|Backend: Failed to execute'

details:
  - 'capacity of (?P<first>\d+) elements to (?P<second>\d+)'
  - 'to (?P<second>\d+) which is beyond its capacity (?P<first>\d+)'
  - 'tensor (?:with dynamism \d+ )?to \d+ which is beyond its (?P<in_bytes>capacity)'
  - 'Error (?:setting input|resizing tensor at input) (?P<input>\d+)'

# 0.4 and 0.5 print the two sizes swapped, and the bound is always the smaller.
derive:
  bound: '[first | int, second | int] | min if first else none'
  needed: '[first | int, second | int] | max if first else none'

clues:
  says_same_inputs: ['(?i)\b(?:same|identical|very) (?:\w+ ){0,5}(?:example inputs?|exported with|(?:for|at|during) export)\b']
  example: ['\bexport\([^,\n]+,[ ]*\(?(?P<value>\w+)[,)]']
  executed: ['\.execute\((?:list\(|[\[(])?\*?(?P<value>\w+)[,)\]]']
  declared: ['\bDim\([^)]*\bmax=(?P<value>[1-9]\d*)\b']

let:
  limit: program.inputs[input | int].shape if input else none
  same_inputs: says_same_inputs or (example and example == executed)
  is_inside: says_same_inputs and not input

placeholders:
  LARGEST: the largest size of that dimension that the app will pass

# The export's own inputs fit, so a tensor that refuses them is one inside the model.
project_fault: is_inside

cause: |
  {% if is_inside %}
  A tensor gets a larger size than was planned for it at export.
  {% else %}
  An input is larger than the maximum that it was exported with.
  {% if bound %}
  {% if input %}Input {{ input }}{% else %}It{% endif %} has room for {{ bound }} {% if in_bytes %}bytes{% else %}elements{% endif %}, and the app passed {{ needed }}{% if first == needed %} (this release prints the two swapped){% endif %}.
  {% endif %}
  {% endif %}

steps:
  - when: declared and bound and bound | int < declared | int
    do: The export declares a maximum of {{ declared }}, which is more than this input has room for. Check that `dynamic_shapes` gives that `Dim` to this input, and that the app loads the file from this export. If both hold, the lowering lost the maximum, which is for a maintainer to mend.
    last: true
  - when: owner.export in ["project", "library"]
    do: Pass a shorter input, or export again with a higher limit. For `export_llama`, the limit on the tokens of one call is `--max_seq_length`.
    last: true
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
    - text: |
        ```
        length = Dim("length", max=256)
        ```
        [tensor_impl.cpp:122] Attempted to resize a bounded tensor with a maximum capacity of 256 elements to 300 elements.
        [method.cpp:1107] Error resizing tensor at input 0
      basis: certain
    - text: |
        ```
        length = Dim("length", max=512)
        ```
        [tensor_impl.cpp:122] Attempted to resize a bounded tensor with a maximum capacity of 20 elements to 300 elements.
        [method.cpp:1107] Error resizing tensor at input 0
      basis: likely
      says: [lost the maximum]
    - text: |
        ```
        $ python -m examples.models.llama.export_llama -kv
        $ ./llama_main --model_path llama.pte
        [tensor_impl.cpp:122] Attempted to resize a bounded tensor with a maximum capacity of 128 elements to 300 elements.
        [method.cpp:1107] Error resizing tensor at input 0
        ```
      basis: likely
      says: ["--max_seq_length"]
      never: [torch.export.Dim]
    - text: |
        ```
        length = Dim("length", max=256)
        outputs = method.execute([tokens])
        ```
        ```
        [tensor_impl.cpp:122] Attempted to resize a bounded tensor with a maximum capacity of 256 elements to 300 elements.
        ```
      basis: certain
    - text: "I export with `Dim(\"n\", max=64)`.\n```\nAttempted to resize a bounded tensor with a maximum capacity of 512 elements to 800 elements.\nError setting input 0: 0x10\n```"
      basis: certain
  no_match:
    - |
      [tensor_impl.cpp:122] Attempted to resize a bounded tensor with a maximum capacity of 4 elements to 6 elements.
      [method.cpp:1347] KernelCall failed at instruction 0:3 in operator aten::nonzero.out: 0x12
