id: dim-order-op-not-lowerable
title: Lowering rejects a dim order or its operators
kind: limitation
area: export
outranks: [non-core-aten-operator, xnnpack-operator-unsupported, coreml-operator-unsupported, qnn-operator-unsupported]
patterns:
  - match: '(?:(?P<notice>INFO|WARNING|Warning|Skipping).*?)?(?P<operator>_to_dim_order_copy|_empty_dim_order|_clone_dim_order)(?:\.default)?[`''"]? (?:op(?:erator)? )?(?:is )?(?i:not (?:yet )?(?:supported|implemented|aten canonical|in (?:the )?core aten)|unsupported)'
    # Partitioners log each operator that they leave to the CPU, which is no failure.
    when: not notice
  - match: '(?:(?P<notice>INFO|WARNING|Warning|Skipping).*?)?(?:Unsupported (?:fx node|op(?:erator)?):?|KeyError:|Unknown operator:?|(?i:(?:not|n''t) (?:support|recogni[sz]e|handle|lower))) (?:the )?[`''"]?[\w.:]*?(?P<operator>_to_dim_order_copy|_empty_dim_order|_clone_dim_order)'
    when: not notice
  - match: 'should not be used in (?:non-)?dim_order mode'
    facts: {problem: mixed}
  - match: 'Expecting dim_order: (?P<expected>\([\d, ]+\)), but got (?P<given>\([\d, ]+\)) for a placeholder node(?: (?P<node>\w+))?'
    facts: {problem: layout}
  - match: 'backend only supports contiguous memory format for inputs'
    facts: {problem: layout}
  - match: 'Tensor has a memory_format that is unsupported in ExecuTorch'
    facts: {problem: switched-off}
cause: |
  {% if problem == "layout" %}
  The backend takes only contiguous tensors, and one that reaches it has another dim order.
  {% if given %}{% if node %}{{ node }}{% else %}It{% endif %} has {{ given }} in place of {{ expected }}.{% endif %}
  {% elif problem == "switched-off" %}
  The model converts a tensor to another memory format, which needs dim-order operators.
  {% elif problem == "mixed" %}
  The graph mixes dim-order operators with the plain ones that they replace.
  {% else %}
  `to_edge` put dim-order operators in the graph, and the next step does not accept them.
  {% if operator %}It stopped at {{ operator }}.{% endif %}
  {% endif %}
fix: |
  {% if problem == "layout" %}
  call `.contiguous()` on the example inputs and after the `permute` or `transpose` that feeds that node, and drop any `channels_last` conversion. Try a current release too, as XNNPACK no longer makes this check from 1.0.1 on.
  {% elif problem == "switched-off" %}
  remove the `memory_format=` conversion from the model, or export on 0.5 or later without `_skip_dim_order=True`.
  {% else %}
  switch them off{% if problem == "mixed" %}, in every step that takes a `compile_config`{% endif %}:

  ```python
  from executorch.exir import EdgeCompileConfig, to_edge

  config = EdgeCompileConfig(_skip_dim_order=True)
  edge = to_edge(program, compile_config=config)
  ```

  `to_edge_transform_and_lower` takes the same argument. The model and its inputs must then be contiguous, not channels-last.
  {% endif %}
sources:
  - https://github.com/pytorch/executorch/blob/v1.4.1/exir/verification/verifier.py
  - https://github.com/pytorch/executorch/blob/v1.4.1/backends/xnnpack/xnnpack_preprocess.py
  - https://github.com/pytorch/executorch/blob/v1.4.1/.wiki/backends/coreml/overview.md
examples:
  match:
    - text: "NotImplementedError: dim_order_ops._empty_dim_order.default is not supported yet"
      says: ["_empty_dim_order", "_skip_dim_order=True"]
    - text: "NotImplementedError: Unsupported fx node dim_order_ops__clone_dim_order_default, kind _clone_dim_order"
    - text: "KeyError: 'dim_order_ops._to_dim_order_copy.default'"
    - text: "SpecViolationError: aten._to_copy.default should not be used in dim_order mode"
    - text: "Expecting dim_order: (0, 1, 2, 3), but got (0, 2, 3, 1) for a placeholder node image."
      facts: {node: image}
    - text: "Tensor has a memory_format that is unsupported in ExecuTorch: torch.channels_last"
    - text: "Operator torch._ops.dim_order_ops._clone_dim_order.default is not in Core ATen opset"
  no_match:
    - "INFO:root:_to_dim_order_copy is not supported, so it stays on the CPU"
    - "Missing operator: [2] dim_order_ops::_clone_dim_order.out"
