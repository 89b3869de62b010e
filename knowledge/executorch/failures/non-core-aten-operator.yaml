id: non-core-aten-operator
title: An operator is outside the Core ATen set
kind: limitation
area: export
drilled: true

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

clues:
  # The error suggests the list too, but in backticks.
  lets_it_through: ['(?m)^[^`\n]*_core_aten_ops_exception_list=']

let:
  parts: (operator or "").replace("::", ".").split(".")
  # A view becomes its `_copy` operator in the Edge dialect.
  copying: kernel("aten::" ~ parts[1] ~ "_copy.out" if parts[1] else none)
  found: copying if copying.since else kernel("aten::" ~ parts[1] ~ ".out" if parts[1] else none)
  has_kernel: found.answer == "link" or (found.answer == "unsure" and found.since is before "0.7.0")
  is_random: operator is matching "uniform|normal|rand|exponential|multinomial"
  their_script: owner.export in ("project", "library") or owner.frame == "project"

basis:
  # A partitioner that keeps an operator whole, or a pass that adds one, is refused in the same
  # words. Where the release is unknown or no kernel exists, the steps are guesses. Later releases
  # accept the quantized operators and the norm.
  certain: >-
    operator and not (their_script or lets_it_through) and (quantized or operator is matching
    "linalg_vector_norm" or ((owner.frame or owner.export) == "reporter" and (found.answer in
    ["link", "upgrade"] or is_random)))

cause: |
  The model uses an operator outside the Core ATen set, which is all that `to_edge` accepts by default.
  {% if operator %}The operator is {{ operator }}.{% endif %}

steps:
  - when: their_script
    do: The script that you ran should leave no such operator. Take it from the same release as the installed package, with the torch that this release pins.
    last: true
  - when: quantized
    do: Quantization added this operator, and releases from 0.4 on accept it. Upgrade, or pass `EdgeCompileConfig(_check_ir_validity=False)` to `to_edge` and hand the graph to a backend.
    last: true
  - when: operator is matching "linalg_vector_norm"
    do: Upgrade, since current releases break this norm down by themselves, or write it out, as in `x.pow(2).sum(dim, keepdim=True).sqrt()`.
    last: true
  - when: has_kernel and parts[2]
    tried: ['_core_aten_ops_exception_list|_check_ir_validity=False']
    do: |
      ExecuTorch has a kernel for it from {{ found.since }} on, so {% if found.answer == "unsure" %}use such a release and {% endif %}let it through:

      ```python
      from executorch.exir import EdgeCompileConfig, to_edge

      config = EdgeCompileConfig(_core_aten_ops_exception_list=[torch.ops.{{ operator }}])
      edge = to_edge(program, compile_config=config)
      ```
    last: true
  - when: found.answer == "upgrade"
    do: Upgrade to {{ found.since }} or later, which has a kernel for it.
  - when: is_random
    do: Draw the random values in the app, and pass them as an input. If they serve only training, call `model.eval()` before export.
  - when: not is_random
    do: Rewrite that step with other operators, or move it out of the model. `print(program.run_decompositions())` shows the line of your model above each operator.
  - do: If a backend or a kernel of yours implements it, let it through with `EdgeCompileConfig({% if parts[2] and report.version is not before "0.4.0" %}_core_aten_ops_exception_list=[torch.ops.{{ operator }}]{% else %}_check_ir_validity=False{% endif %})`. That only silences the check; with no kernel, the `.pte` then fails to load.

sources:
  - https://github.com/pytorch/executorch/blob/v1.4.1/exir/verification/verifier.py

examples:
  match:
    - text: "torch._export.verifier.SpecViolationError:\nOperator torch._ops.aten.linalg_qr.default is not in Core ATen opset"
      facts: {operator: aten.linalg_qr.default}
      says: ["[torch.ops.aten.linalg_qr.default]"]
      basis: likely
    - text: "SpecViolationError: Operator torch._ops.quantized_decomposed.dequantize_per_channel.default is not Aten Canonical."
      says: ["_check_ir_validity=False"]
    - text: "`aten::histc` is not ATen canonical"
      facts: {operator: "aten::histc"}
    - text: "to_edge fails because cummax isn't a Core ATen operator"
    - text: "to_edge raises, as max_unpool2d is outside the Core ATen set"
      facts: {operator: max_unpool2d}
    - text: "Operator torch._ops.aten.linalg_vector_norm.default is not Aten Canonical."
      says: [sqrt()]
    - text: "Operator torch._ops.aten.unfold.default is not in Core ATen opset"
      says: [has a kernel for it]
    - text: "```\nconfig = EdgeCompileConfig(_core_aten_ops_exception_list=[torch.ops.aten.unfold.default])\n```\nOperator torch._ops.aten.unfold.default is not in Core ATen opset"
      basis: likely
    - text: "executorch==0.4.0\nOperator torch._ops.aten.unfold.default is not Aten Canonical."
      says: [Upgrade to 0.6.0]
    - text: "Operator torch._ops.aten.exponential.default is not in Core ATen opset"
      says: [random values]
    - text: "$ python -m examples.portable.scripts.export -m w2l\nOperator torch._ops.aten.histc.default is not in Core ATen opset"
      never: [Rewrite]
      basis: likely
    - text: |
        ```
        edge = to_edge(program)
        ```
        ```
        Operator torch._ops.aten.exponential.default is not in Core ATen opset
        ```
      basis: certain
  no_match:
    - "config = EdgeCompileConfig(_core_aten_ops_exception_list=[torch.ops.aten.histc.default])"
    - "Operator torch._ops.aten.bernoulli.p is not Aten Canonical."
