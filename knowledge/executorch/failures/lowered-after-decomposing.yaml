id: lowered-after-decomposing
title: The model is slow, and was lowered with `to_edge` and `to_backend`
kind: usage
area: export

patterns:
  - symptom: slow
    match: '\.to_backend\([ ]*(?P<partitioner>Xnnpack|CoreML)\w*Partitioner\('
    with: ['\bto_edge\(']
    unless: ['to_edge_transform_and_lower']

basis:
  # Before 0.4 there is no other way to lower.
  certain: owner.export == "reporter" and report.version is not before "0.4.0"

cause: |
  `to_edge` breaks operators down before the backend sees them.
  {% if partitioner == "CoreML" %}Core ML then gets the pieces of attention, and not the one operator that it has a fast kernel for.{% else %}The backend then gets the pieces of a linear layer or of attention, and may leave them to the plain CPU kernels.{% endif %}

fix: |
  Lower in one step, which keeps whole the operators that the backend asks for{% if report.version is before "0.4.0" %}. It needs ExecuTorch 0.4 or later{% endif %}:

  ```python
  from executorch.exir import to_edge_transform_and_lower

  edge = to_edge_transform_and_lower(program, partitioner=[<PARTITIONER>])
  ```

placeholders:
  PARTITIONER: the one that you pass to `to_backend` now

sources:
  - https://github.com/pytorch/executorch/blob/v1.4.1/backends/xnnpack/partition/xnnpack_partitioner.py
  - https://github.com/pytorch/executorch/blob/v1.4.1/backends/apple/coreml/partition/coreml_partitioner.py

examples:
  match:
    - text: "Inference is very slow.\n```python\nedge = to_edge(program).to_backend(XnnpackPartitioner())\n```"
      basis: certain
    - text: "Inference is very slow with executorch 0.3.0.\n```python\nedge = to_edge(program).to_backend(CoreMLPartitioner())\n```"
      basis: likely
  no_match:
    - "Inference is very slow.\n```python\nedge = to_edge_transform_and_lower(program, partitioner=[XnnpackPartitioner()])\n```"
