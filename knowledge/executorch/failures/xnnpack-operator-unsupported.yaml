id: xnnpack-operator-unsupported
title: XNNPACK was handed an operator that it cannot run
kind: limitation
area: backend
drilled: true

# After a partitioner, the same line is a bug in that partitioner.
basis:
  certain: whole_graph and owner.export == "reporter" and not partitioned

patterns:
  - match: '(?P<operator>\w+\.\w+\.\w+)[`_]* is not supported in XNNPACK'
    # People say the same of an operator that merely stays on the CPU.
    when: line is matching "call_function:|XNNPACK Delegate|RuntimeError" and line is not matching "dim_order"
  - match: 'is not supported in XNNPACK Delegate|RuntimeError: \w+ is not supported in XNNPACK'
    unless: ['dim_order_ops']

clues:
  partitioned: ['to_edge_transform_and_lower\(|in to_edge_transform_and_lower']
  whole_graph: ['to_backend\(\s*(?:["'']XnnpackBackend|XnnpackBackend\.__name__)']

project_fault: (owner.export or owner.frame) == "project"

cause: |
  {% if operator %}{{ operator }}{% else %}An operator{% endif %} ended up in an XNNPACK partition, but the delegate cannot run it.
  {% if operator is defined and operator is matching "batch_norm" %}A batch norm is normally folded into the layer before it, and this one was not.{% endif %}

steps:
  - when: owner.export == "library"
    do: Update the exporter and ExecuTorch. The partitioner took this operator by mistake, so the fault is not in your setup.
    last: true
  - when: not partitioned
    do: |
      {% if report.version is before "0.4.0" %}Upgrade, and lower{% else %}Lower{% endif %} with the partitioner in one step, which checks each operator and leaves the rest to the CPU kernels:

      ```python
      from executorch.backends.xnnpack.partition.xnnpack_partitioner import XnnpackPartitioner
      from executorch.exir import to_edge_transform_and_lower

      edge = to_edge_transform_and_lower(program, partitioner=[XnnpackPartitioner()])
      ```
    last: true
  - do: The partitioner took it by mistake, which looks like a bug in ExecuTorch. Until it is mended, pass `XnnpackPartitioner(configs=...)` the list `ALL_PARTITIONER_CONFIGS` (in `executorch.backends.xnnpack.partition.config`) without that operator's entry.

sources:
  - https://github.com/pytorch/executorch/blob/v1.4.1/backends/xnnpack/xnnpack_preprocess.py
  - https://github.com/pytorch/executorch/blob/v1.4.1/backends/xnnpack/partition/xnnpack_partitioner.py

examples:
  match:
    - text: "RuntimeError: For aten_cumsum_default, call_function:aten.cumsum.default is not supported in XNNPACK Delegate"
      basis: likely
      facts: {operator: aten.cumsum.default}
    - "RuntimeError: call_module is not supported in XNNPACK"
    - text: |
        ```python
        lowered = to_backend("XnnpackBackend", edge.exported_program(), [])
        ```
        RuntimeError: For aten_cumsum_default, call_function:aten.cumsum.default is not supported in XNNPACK Delegate
      basis: certain
    - text: |
        ```python
        edge = to_edge_transform_and_lower(
            program, partitioner=[XnnpackPartitioner()]
        )
        ```
        RuntimeError: For aten_cumsum_default, call_function:aten.cumsum.default is not supported in XNNPACK Delegate
      basis: likely
      says: [ALL_PARTITIONER_CONFIGS]
    - text: "```\npython -m examples.xnnpack.aot_compiler -m mv2 --delegate\nRuntimeError: For x, call_function:aten.mean.dim is not supported in XNNPACK Delegate\n```"
      says: [a bug in ExecuTorch]
    - text: "```\noptimum-cli export executorch --model t5-small --recipe xnnpack\nRuntimeError: For x, call_function:aten.mean.dim is not supported in XNNPACK Delegate\n```"
      never: [XnnpackPartitioner]
  no_match:
    - "RuntimeError: For x, call_function:dim_order_ops._clone_dim_order.default is not supported in XNNPACK Delegate"
    - "[XNNExecutor.cpp:137] Internal Error: Propagating input shapes failed with code: xnn_status_invalid_parameter"
    - "It is slow because aten.cumsum.default is not supported in XNNPACK."
