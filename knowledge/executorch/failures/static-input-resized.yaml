id: static-input-resized
title: A static export was given another shape
kind: usage
area: runtime
statuses: [0x10, 0x12]
remedy: dynamic-shapes

patterns:
  - match: &resize '\bresize (?:a )?static tensor|Expected shape \([\d, ]*\), but received \('
    with: ['Error (?:setting input|resizing tensor at input)']
  # Kernels and delegates say the same of their outputs, when the input was right.
  - match: *resize
    unless:
      - 'Failed to resize|KernelCall failed|CALL_DELEGATE execute failed|Check failed \(.*resize'
      - '\b(?:op_\w+|XNNExecutor)\.cpp:\d+\]|Backend: Failed to execute'
      - '(?i)\b(?:same|identical|very) (?:\w+ ){0,5}(?:example inputs?|exported with|(?:for|at|during) export)\b'

details:
  - 'static tensor to a new shape at dimension (?P<dimension>\d+),? old_size: (?P<exported>\d+),? new_size: (?P<given>\d+)'
  - 'Expected shape (?P<exported_shape>\([\d, ]*\)), but received (?P<given_shape>\([\d, ]*\))'
  - 'Error (?:setting input|resizing tensor at input) (?P<input>\d+)'

derive:
  dimension: first_difference(numbers(exported_shape), numbers(given_shape))
  exported: numbers(exported_shape)[dimension | int]
  given: numbers(given_shape)[dimension | int]
  permuted: numbers(given_shape) | length > 2 and numbers(given_shape) | sort == numbers(exported_shape) | sort

cause: |
  The model was exported with a fixed input size, and the app passes another.
  {% set name = report.export_inputs.split(", ")[input | int] if report.export_inputs and input else none %}
  {% if given %}
  {% if input %}Input {{ input }}{% if name and " " not in name %} ({{ name }}){% endif %}, dimension{% else %}Dimension{% endif %} {{ dimension }} was exported as {{ exported }}; the app passed {{ given }}{% if given_shape %} (shape {{ given_shape }} for {{ exported_shape }}){% endif %}.
  {% elif input and program.inputs[input | int].shape %}
  Input {{ input }} was exported as {{ program.inputs[input | int] }}.
  {% elif input %}
  It is input {{ input }}; this log does not show the sizes.
  {% endif %}

fix: |
  {% if permuted %}
  these are the same sizes in another order, so the layout probably differs (channels last against channels first). Transpose the data to {{ exported_shape }} before you make the tensor: relabelling the shape alone gives wrong results.
  {% elif report.backend in ["qnn", "ethos-u"] %}
  pad, cut or scale the input to {% if exported_shape %}{{ exported_shape }}{% else %}the exported size{% endif %}, or export again with an example of the size that you need. This backend compiles for fixed shapes.
  {% else %}
  {% set before = numbers(exported_shape) or [exported | default(0) | int] %}
  {% set after = numbers(given_shape) or [given | default(0) | int] %}
  {% set found = namespace(sizes=[]) %}
  {% for size in after if given %}
  {% if size != before[loop.index0] %}
  {% set found.sizes = found.sizes + [(loop.index0 if given_shape else dimension, [size, before[loop.index0]] | max)] %}
  {% endif %}
  {% endfor %}
  {% if found.sizes | map("first") | list == [2, 3] and after | length == 4 %}
  if this is an image, scale it to {{ before[2] }} by {{ before[3] }} before the call. Otherwise,
  {% endif %}
  {% set sizes = found.sizes or [(dimension or 0, 1024)] %}
  {% set count = program.inputs | length if program else report.export_inputs.split(", ") | length if report.export_inputs else 0 %}
  {% set at = input | default(0) | int %}
  export again with {% if sizes[1:] %}those dimensions{% else %}that dimension{% endif %} dynamic, and a maximum that covers your longest input{% if found.sizes | length == 1 %} (at least {{ sizes[0][1] }}){% elif not found.sizes %} (put in your own {% if not dimension %}dimension and {% endif %}maximum){% endif %}:

  ```python
  from torch.export import Dim, export

  varying = { {%- for axis, most in sizes %}{{ axis }}: Dim("size{{ axis }}", max={{ most }}){% if not loop.last %}, {% endif %}{% endfor -%} }
  {% if at < count <= 8 %}
  shapes = ({% for n in range(count) %}{% if n == at %}varying{% else %}None{% endif %}{% if not loop.last %}, {% elif count == 1 %},{% endif %}{% endfor %})
  {% else %}
  shapes = [None] * len(example_inputs)
  shapes[{{ at }}] = varying
  {% endif %}
  program = export(model, example_inputs, dynamic_shapes={% if at < count <= 8 %}shapes{% else %}tuple(shapes){% endif %})
  ```

  {% if exported == "1" %}
  Use an example of size 2 or more there: export treats a size of 1 as fixed.
  {% endif %}
  {% if count > 1 %}
  Give the same `Dim` to every other input that shares that size, such as a mask.
  {% endif %}
  Memory is planned for the maximum, whatever you pass, and attention grows with its square. If that is too much, pad or cut the input to the exported size.
  {% endif %}

more: |
  - Always set `max`. With `Dim.AUTO` or no maximum, lowering fails or takes the example's size as the limit.
  - To see the planned memory before you ship, in bytes: `executorch_program.executorch_program.execution_plan[0].non_const_buffer_sizes`.
  - An LLM exported with `--disable_dynamic_shape` takes one token a call, not a whole prompt.

sources:
  - https://github.com/pytorch/executorch/blob/v1.4.1/runtime/core/portable_type/tensor_impl.cpp
  - https://github.com/pytorch/executorch/blob/v1.4.1/docs/source/using-executorch-export.md#supporting-varying-input-sizes-dynamic-shapes

examples:
  match:
    - text: "[tensor_impl.cpp:135] Attempted to resize a static tensor. Expected shape (1, 16), but received (1, 40)."
      facts: {dimension: 1, exported: 16, given: 40}
      says: ['{1: Dim("size1", max=40)}', planned for the maximum]
    - text: |
        ep = export(net, (tokens, mask))
        03-02 10:00:00.120: I/ETLOG(512): Attempted to resize a static tensor to a new shape at dimension 1 old_size: 64 new_size: 9
        03-02 10:00:00.120: I/ETLOG(512): Error setting input 1: 0x10
      facts: {input: 1, exported: 64, given: 9}
      says: [max=64, "(None, varying)", mask]
    - text: "Attempted to resize a static tensor. Expected shape (1, 3, 224, 224), but received (1, 3, 480, 640)."
      says: ['{2: Dim("size2", max=480), 3: Dim("size3", max=640)}']
    - text: "Attempted to resize a static tensor. Expected shape (1, 3, 96, 96), but received (1, 96, 96, 3)."
      says: [Transpose]
    - text: "Attempted to resize a static tensor. Expected shape (1, 1), but received (1, 12)."
      says: [size 2 or more]
    - text: |
        E 00:00:00.41 executorch:tensor_impl.cpp:95] Attempted to resize a static tensor
        E 00:00:00.41 executorch:method.cpp:803] Error setting input 2: 0x10
      says: ["shapes[2]"]
    - "Why can the runtime not resize a static tensor when my clip is shorter?"
    - text: "Expected shape (1, 20), but received (1, 7)."
      facts: {exported: 20, given: 7}
  no_match:
    - "Attempted to resize a bounded tensor with a maximum capacity of 8 elements to 9 elements."
    - |
      [tensor_impl.cpp:105] Attempted to resize a static tensor. Expected shape (1, 8, 4, 4), but received (1, 8, 5, 5).
      [XNNExecutor.cpp:239] Failed to resize output tensor for XNNExecutor
    - |
      [tensor_impl.cpp:105] Attempted to resize a static tensor. Expected shape (4), but received (5).
      [op_arange.cpp:41] Check fai
    - "I run it with the same tensor that I exported with, and get: Attempted to resize a static tensor"
