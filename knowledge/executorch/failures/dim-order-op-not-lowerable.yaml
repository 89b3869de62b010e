id: dim-order-op-not-lowerable
title: Lowering rejects a dim order or its operators
kind: limitation
area: export
drilled: true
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

clues:
  channels_last: ['memory_format=torch\.channels_last']
  skips_dim_order: ['_skip_dim_order=True']

let:
  their_script: owner.export in ("project", "library") or owner.frame == "project"

basis:
  # A backend that refuses the dim-order operators has a gap, and switching them off is only a
  # stopgap.
  certain: >-
    owner.export == "reporter" and not their_script and ((problem == "layout" and channels_last) or
    (problem == "switched-off" and (skips_dim_order or channels_last)))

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

steps:
  - when: their_script
    do: The script that you ran chooses the dim orders itself. Take it from the same release as the installed package, and try the newest, where more backends accept them.
    last: true
  - when: problem == "layout"
    tried: ['\.contiguous\(\)']
    do: |
      Export with contiguous example inputs, and drop any `channels_last` conversion:

      ```python
      example_inputs = tuple(x.contiguous() for x in example_inputs)
      ```
  - when: problem == "layout"
    do: If the tensor comes from a `permute` or `transpose` inside the model, call `.contiguous()` after it{% if report.version is not since "1.0.1" %}, or move to 1.0.1 or later, where XNNPACK no longer makes this check{% endif %}.
    last: true
  - when: problem == "switched-off" and report.version is not before "0.5.0"
    do: |
      Leave dim orders on, by dropping `_skip_dim_order=True`:

      ```python
      edge = to_edge(program, compile_config=EdgeCompileConfig(_skip_dim_order=False))
      ```
  - when: problem == "switched-off"
    do: Remove the `memory_format=` conversion from the model.
    last: true
  - tried: ['_skip_dim_order=True']
    do: |
      Switch them off{% if problem == "mixed" %}, in every step that takes a `compile_config`{% endif %}. The model and its inputs must then be contiguous, not channels-last.

      ```python
      from executorch.exir import EdgeCompileConfig, to_edge

      edge = to_edge(program, compile_config=EdgeCompileConfig(_skip_dim_order=True))
      ```

      `to_edge_transform_and_lower` takes the same argument.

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
    - "AssertionError: XNNPACK backend only supports contiguous memory format for inputs."
    - text: "```\nx = x.to(memory_format=torch.channels_last)\n```\nAssertionError: XNNPACK backend only supports contiguous memory format for inputs."
      basis: likely
    - text: "```\ninputs = (x.contiguous(),)\n```\nAssertionError: XNNPACK backend only supports contiguous memory format for inputs."
      says: [permute]
      basis: likely
    - text: "```\nconfig = EdgeCompileConfig(_skip_dim_order=True)\n```\nKeyError: 'dim_order_ops._to_dim_order_copy.default'"
      never: [Switch them off]
    - text: "$ python -m examples.apple.coreml.scripts.export -m mv3\nKeyError: 'dim_order_ops._to_dim_order_copy.default'"
      never: [EdgeCompileConfig]
    - text: |
        ```
        x = x.to(memory_format=torch.channels_last)
        program = torch.export.export(model, (x,))
        ```
        ```
        AssertionError: XNNPACK backend only supports contiguous memory format for inputs.
        ```
      basis: certain
  no_match:
    - "INFO:root:_to_dim_order_copy is not supported, so it stays on the CPU"
    - "Missing operator: [2] dim_order_ops::_clone_dim_order.out"
