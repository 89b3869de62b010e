id: coreml-operator-unsupported
title: Core ML has no converter for an operator
kind: limitation
area: backend
drilled: true

# The project's exporters meet such gaps too, and most have no way to skip an operator.
basis:
  certain: (own_export and skipped and not skips) or (unpartitioned_example and not option)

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

clues:
  example: ['examples[./]apple[./]coreml[./]scripts[./]export\b']
  partitioned: ['--use_partitioner']
  skips: &skips ['skip_ops_for_coreml_delegation[ ]?=']

let:
  # A node is named like its operator: aten_polar_default is aten.polar.default.
  skipped: >-
    "aten." ~ operator ~ "." ~ node[6 + operator | length:].split("_")[0]
    if node and node.startswith("aten_" ~ operator ~ "_")
    else "aten." ~ operator ~ ".default" if operator is matching "^avg_pool" else none
  foreign_export: (owner.export or owner.frame) in ["project", "library"]
  own_export: (owner.export or owner.frame) == "reporter"
  unpartitioned_example: foreign_export and example and not partitioned

placeholders:
  OPERATOR: the operator as `print(edge.exported_program())` shows it, in lower case, such as `aten.add.tensor`

cause: |
  `coremltools` cannot convert {% if operator %}{{ operator }}{% else %}one of the model's operators{% endif %}{% if option %} with this {{ option }} setting{% endif %}.

steps:
  - when: unpartitioned_example and not option
    do: Pass `--use_partitioner` to the script. Without it the whole graph goes to Core ML; with it, operators that have no converter stay on the CPU.
  - when: not foreign_export
    tried: *skips
    do: |
      Leave that operator on the CPU, and lower with this partitioner:

      ```python
      from executorch.backends.apple.coreml.partition import CoreMLPartitioner

      partitioner = CoreMLPartitioner(skip_ops_for_coreml_delegation=["{{ skipped or "<OPERATOR>" }}"])
      ```

      This needs partitioning, so it does not work with `lower_full_graph=True`.
  - do: Try the newest `coremltools` that your ExecuTorch allows{% if not foreign_export %}, or write that step with other operators{% endif %}.

sources:
  - https://github.com/pytorch/executorch/blob/v1.4.1/backends/apple/coreml/partition/coreml_partitioner.py
  - https://github.com/pytorch/executorch/blob/main/.wiki/backends/coreml/overview.md

examples:
  match:
    - text: "NotImplementedError: Unsupported fx node aten_polar_default, kind polar"
      basis: likely
      says: [aten.polar.default]
    - "RuntimeError: PyTorch convert function for op 'linalg_inv_ex' not implemented."
    - text: "ValueError: divisor_override is not supported for avg_pool2d"
      says: [divisor_override, aten.avg_pool2d.default]
    - "ValueError: @max_pool does not support dilation > 1"
    - "ValueError: ConvTranspose configuration of padding=0 and output_padding > 0 not supported!"
    - "ValueError: pool3D with ceil mode=True and include_pad=True not supported"
    - "NotImplementedError: Unsupported fx node: call_module"
    - text: |
        ```python
        edge = to_edge_transform_and_lower(program, partitioner=[CoreMLPartitioner()])
        ```
        ValueError: divisor_override is not supported for avg_pool2d
      basis: certain
    - text: |
        ```python
        partitioner = CoreMLPartitioner(skip_ops_for_coreml_delegation=["aten.avg_pool2d.default"])
        edge = to_edge_transform_and_lower(program, partitioner=[partitioner])
        ```
        ValueError: divisor_override is not supported for avg_pool2d
      basis: likely
      never: [Leave that operator]
    - text: "```\npython -m examples.apple.coreml.scripts.export -m net\nNotImplementedError: Unsupported fx node aten_polar_default, kind polar\n```"
      basis: certain
      says: [--use_partitioner]
      never: [skip_ops_for_coreml_delegation]
  no_match:
    - "INFO: Skipping op for CoreML delegation because it is not supported by CoreML: aten.polar.default"
    - "ValueError: Unsupported fx node dim_order_ops__to_dim_order_copy_default, kind _to_dim_order_copy"
