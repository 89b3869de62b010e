id: coreml-operator-unsupported
title: Core ML has no converter for an operator
kind: limitation
area: backend
drilled: true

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

let:
  # A node is named like its operator: aten_polar_default is aten.polar.default.
  skipped: >-
    "aten." ~ operator ~ "." ~ node[6 + operator | length:].split("_")[0]
    if node and node.startswith("aten_" ~ operator ~ "_")
    else "aten." ~ operator ~ ".default" if operator is matching "^avg_pool" else none

placeholders:
  OPERATOR: the operator as `print(edge.exported_program())` shows it, in lower case, such as `aten.add.tensor`

cause: |
  `coremltools` cannot convert {% if operator %}{{ operator }}{% else %}one of the model's operators{% endif %}{% if option %} with this {{ option }} setting{% endif %}.

steps:
  - tried: ['skip_ops_for_coreml_delegation']
    do: |
      Leave that operator on the CPU, and lower with this partitioner:

      ```python
      from executorch.backends.apple.coreml.partition import CoreMLPartitioner

      partitioner = CoreMLPartitioner(skip_ops_for_coreml_delegation=["{{ skipped or "<OPERATOR>" }}"])
      ```

      This needs partitioning, so it does not work with `lower_full_graph=True`, or with the example script unless you pass `--use_partitioner`.
  - do: Try the newest `coremltools` that your ExecuTorch allows, or write that step with other operators.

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
    - "ValueError: @max_pool does not support dilation > 1"
    - "ValueError: ConvTranspose configuration of padding=0 and output_padding > 0 not supported!"
    - "ValueError: pool3D with ceil mode=True and include_pad=True not supported"
    - "NotImplementedError: Unsupported fx node: call_module"
  no_match:
    - "INFO: Skipping op for CoreML delegation because it is not supported by CoreML: aten.polar.default"
    - "ValueError: Unsupported fx node dim_order_ops__to_dim_order_copy_default, kind _to_dim_order_copy"
