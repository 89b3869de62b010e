id: non-core-aten-operator
title: An operator is outside the Core ATen set
kind: limitation
area: export
patterns:
  - 'torch\._ops\.(?P<operator>\w+\.\w+\.\w+)[`''"]? is not (?:(?i:aten canonical)|in (?:the )?Core ATen)'
  - '(?P<operator>\w+(?:\.|::)\w+(?:\.\w+)?)[`''"]? (?:(?:is )?not|isn''t) (?:(?i:aten canonical)|in (?:the )?(?i:core aten))'
  - '(?i)(?:\bnot|n''t) [`''"]?(?:aten canonical|in (?:the )?core aten op ?set)'
  - match: '(?i)\b(?:aten(?:\.|::))?(?P<operator>[a-z]*_\w+)(?:\.\w+)?`? is (?:missing from|outside(?: of)?|not in|not part of)(?: the)? core aten\b'
    with: &refused ['SpecViolationError|(?i:to_edge\w*(?:\(\))?`? (?:fails|rejects|raises|throws))']
  - match: '(?i)(?:(?:\bnot|n''t) (?:an?|in|part of|included in)|missing from|outside(?: of)?)(?: the)? core aten\b'
    with: *refused
derive:
  quantized: operator is matching "^quantized_decomposed"
cause: |
  The model uses an operator outside the Core ATen set, which is all that `to_edge` accepts by default.
  {% if operator %}The operator is {{ operator }}.{% endif %}
fix: |
  {% if quantized %}
  quantization added this operator, and releases from 0.4 on accept it. Upgrade, or skip the check and hand the quantized graph to a backend:

  ```python
  edge = to_edge(program, compile_config=EdgeCompileConfig(_check_ir_validity=False))
  edge = edge.to_backend(XnnpackPartitioner())
  ```
  {% else %}
  {% if operator is matching "linalg_vector_norm" %}
  upgrade, since current releases break this norm down by themselves, or write it out: `x.pow(2).sum(dim, keepdim=True).sqrt()`.
  {% elif operator is matching "unfold" %}
  it usually comes from `torch.stft` or `Tensor.unfold`: do that step outside the model. Or let it through as below, since the portable kernels cover it from 0.6 on.
  {% elif operator is matching "uniform|normal|rand|exponential|multinomial" %}
  draw the random values in the app and pass them as an input. If they serve only training, call `model.eval()` before export.
  {% else %}
  rewrite that step with other operators, or move it out of the model.
  {% endif %}
  If a backend or a kernel that you link implements the operator, let it through instead:

  ```python
  from executorch.exir import EdgeCompileConfig, to_edge

  {% if report.version is before "0.4.0" or operator is not matching "^\\w+\\.\\w+\\.\\w+$" %}
  config = EdgeCompileConfig(_check_ir_validity=False)
  {% else %}
  config = EdgeCompileConfig(_core_aten_ops_exception_list=[torch.ops.{{ operator }}])
  {% endif %}
  edge = to_edge(program, compile_config=config)
  ```

  That only silences the check: with no kernel, the .pte fails to load with `Missing operator`.
  {% endif %}
more: |
  `print(program.run_decompositions())` shows the line of your model above each operator. `to_edge_transform_and_lower` takes the same `compile_config`. The portable kernels are listed in `kernels/portable/functions.yaml`.
sources:
  - https://github.com/pytorch/executorch/blob/v1.4.1/exir/verification/verifier.py
examples:
  match:
    - text: "torch._export.verifier.SpecViolationError:\nOperator torch._ops.aten.linalg_qr.default is not in Core ATen opset"
      facts: {operator: aten.linalg_qr.default}
      says: ["[torch.ops.aten.linalg_qr.default]"]
    - text: "SpecViolationError: Operator torch._ops.quantized_decomposed.dequantize_per_channel.default is not Aten Canonical."
      says: ["_check_ir_validity=False"]
    - text: "`aten::histc` is not ATen canonical"
      facts: {operator: "aten::histc"}
    - text: "to_edge fails because cummax isn't a Core ATen operator"
    - text: "to_edge raises, as max_unpool2d is outside the Core ATen set"
      facts: {operator: max_unpool2d}
  no_match:
    - "config = EdgeCompileConfig(_core_aten_ops_exception_list=[torch.ops.aten.histc.default])"
    - "Operator torch._ops.aten.bernoulli.p is not Aten Canonical."
