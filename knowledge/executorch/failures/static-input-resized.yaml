id: static-input-resized
title: A static export was given another shape
kind: usage
area: runtime
statuses: [0x10, 0x12]
remedy: dynamic-shapes
patterns:
  - match: 'Attempted to resize a static tensor to a new shape at dimension (?P<dimension>\d+) old_size: (?P<exported>\d+) new_size: (?P<given>\d+)'
    unless: &not_an_input ['Failed to resize output tensor|KernelCall failed at']
  - match: 'Attempted to resize a static tensor\. Expected shape (?P<exported_shape>\([\d, ]*\)), but received (?P<given_shape>\([\d, ]*\))'
    unless: *not_an_input
  - match: 'Attempted to resize a static tensor'
    unless: *not_an_input
details:
  - 'Error (?:setting input|resizing tensor at input) (?P<input>\d+)'
derive:
  dimension: first_difference(numbers(exported_shape), numbers(given_shape))
  exported: numbers(exported_shape)[dimension | int]
  given: numbers(given_shape)[dimension | int]
cause: |
  The model was exported with a fixed input size, and the app passes another.
  {% if given %}{% if input %}Input {{ input }}, dimension{% else %}Dimension{% endif %} {{ dimension }} was exported as {{ exported }}; the app passed {{ given }}.{% endif %}
fix: |
  export again with that dimension dynamic, and a maximum that covers your longest input{% if given %} (at least {{ [given | int, exported | int] | max }}){% endif %}:

  ```python
  from torch.export import Dim, export

  length = Dim("length", max={% if given %}{{ [given | int, exported | int] | max }}{% else %}1024{% endif %})
  dynamic_shapes = [None] * len(example_inputs)
  dynamic_shapes[{{ input or 0 }}] = { {{- dimension or 0 }}: length}
  program = export(model, example_inputs, dynamic_shapes=tuple(dynamic_shapes))
  ```

  Memory is planned for the maximum, whatever you pass, and attention grows with its square. If that is too much, pad or cut the input to the exported size.
sources:
  - https://github.com/pytorch/executorch/blob/v1.4.1/runtime/core/portable_type/tensor_impl.cpp
examples:
  match:
    - text: "[tensor_impl.cpp:135] Attempted to resize a static tensor. Expected shape (1, 16), but received (1, 40)."
      facts: {dimension: 1, exported: 16, given: 40}
  no_match:
    - "Attempted to resize a bounded tensor with a maximum capacity of 8 elements to 9 elements."
