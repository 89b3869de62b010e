id: coreml-operator-unsupported
title: Core ML has no converter for an operator
kind: limitation
area: backend
patterns:
  - match: 'Unsupported fx node (?P<node>\w+), kind (?P<operator>[\w.:]*\w)'
    when: &not_dim_order line is not matching "dim_order"
  - match: 'PyTorch convert function for op [''`"]?(?P<operator>[\w.:]*\w)[''`"]? not implemented'
    when: *not_dim_order
  - '(?P<option>divisor_override) is not supported for (?P<operator>avg_pool[23]d)'
  - '@(?P<operator>max_pool) does not support (?P<option>dilation)'
  - '(?P<operator>ConvTranspose) configuration of padding=0 and (?P<option>output_padding) > 0 not supported'
  - '(?P<operator>pool3D) with (?P<option>ceil) mode=True and include_pad=True not supported'
  - match: 'Unsupported fx node:? \w'
    when: *not_dim_order
cause: |
  `coremltools` cannot convert {% if operator %}{{ operator }}{% else %}one of the model's operators{% endif %}{% if option %} with this {{ option }} setting{% endif %}.
fix: |
  try the newest `coremltools` that your release allows. Otherwise lower through the partitioner, which leaves what it cannot convert on the CPU, and name any operator that it takes by mistake:

  ```python
  from executorch.backends.apple.coreml.partition import CoreMLPartitioner

  partitioner = CoreMLPartitioner(skip_ops_for_coreml_delegation=["aten.{{ operator if operator is defined and operator is matching '^[a-z_0-9]+$' and operator != 'max_pool' else 'NAME' }}.default"])
  edge = to_edge_transform_and_lower(program, partitioner=[partitioner])
  ```

  The example script lowers the whole graph unless you pass `--use_partitioner`.
more: |
  The name to skip is the node's target in the edge graph, in lower case. Its overload may be another than `default`, such as `aten.add.tensor`. Skipping does not work together with `lower_full_graph=True`.
sources:
  - https://github.com/pytorch/executorch/blob/v1.4.1/backends/apple/coreml/partition/coreml_partitioner.py
  - https://github.com/pytorch/executorch/blob/main/.wiki/backends/coreml/overview.md
examples:
  match:
    - text: "NotImplementedError: Unsupported fx node aten_polar_default, kind polar"
      says: [aten.polar.default]
    - "RuntimeError: PyTorch convert function for op 'linalg_inv_ex' not implemented."
    - text: "ValueError: divisor_override is not supported for avg_pool2d"
      says: [divisor_override, aten.avg_pool2d.default]
  no_match:
    - "INFO: Skipping op for CoreML delegation because it is not supported by CoreML: aten.polar.default"
    - "ValueError: Unsupported fx node dim_order_ops__to_dim_order_copy_default, kind _to_dim_order_copy"
