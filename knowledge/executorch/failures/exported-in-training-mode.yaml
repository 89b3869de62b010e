id: exported-in-training-mode
title: The model was exported in training mode
kind: usage
area: export
drilled: true
outranks: [non-core-aten-operator, missing-out-variant, operator-not-registered]
remedy: eval-mode

patterns:
  - match: '\b(?P<operator>_?native_batch_norm_legit_functional|_batch_norm_with_update\w*|native_dropout|bernoulli_?)(?:\.\w+)?[`''"]? (?:(?:is )?not|isn''t|is missing) [`''"]?(?i:aten canonical|(?:in|from|part of) (?:the )?core aten)'
    # A training export holds these operators on purpose.
    unless: &on_purpose ['_export_forward_backward|extension[./]training']
  - match: '(?i)Missing out variants?:? .*aten::(?P<operator>_native_batch_norm_legit_functional|_batch_norm_with_update\w*)'
    unless: *on_purpose
  - match: '(?:Missing operator: (?:\[\d+\] )?|kernel [''`])aten::(?P<operator>native_dropout|bernoulli)\.'
    unless: *on_purpose
  - symptom: wrong-output
    match: '\bnn\.(?P<layer>Dropout\w*|BatchNorm\dd)\('
    with: [&exports '\bexport\([\w.()]+,']
    unless: &in_eval_mode ['\.eval\(\)|train\(False\)|_to_eval\(|from_pretrained\(|_export_forward_backward']
  # These libraries hand out their models in training mode.
  - symptom: wrong-output
    match: '\b(?P<builder>timm\.create_model|models\.(?:mobilenetv\d\.)?(?:resnet|mobilenet|efficientnet|densenet|shufflenet|regnet|mnasnet|vgg)\w+)\('
    with: [*exports]
    unless: *in_eval_mode
  - symptom: wrong-output
    match: '\b(?:F|functional)\.(?P<operator>dropout)\(\w+(?:, (?:p=)?[\w.]+)?\)'
    with: [*exports]

clues:
  calls_eval: ['\.eval\(\)']
  trains: ['prepare_qat_pt2e|\bQAT\b|\.train\(\)']
  bare_dropout: ['\b(?:F|functional)\.dropout\(\w+(?:, (?:p=)?[\w.]+)?\)']

placeholders:
  RATE: your dropout rate

project_fault: owner.export == "project" or owner.frame == "project"

basis:
  # After `eval()`, or in a model that is meant to train, the operator may be ExecuTorch's to
  # support. An exporter of another library sets the mode itself.
  certain: >-
    (owner.frame or owner.export) != "library" and not trains and (bare_dropout or not calls_eval)

cause: |
  The model seems to have been exported in training mode.
  {% if layer %}It has a {{ layer }} layer, and the script never calls `eval()`.
  {% elif builder %}{{ builder }} returns a model in that mode, and the script never calls `eval()`.
  {% elif operator == "dropout" %}`F.dropout` zeroes values at random unless it is told not to.
  {% elif operator is matching "batch_norm" %}{{ operator }} is the form of batch norm that updates its running statistics.
  {% elif operator %}{{ operator }} is how dropout and stochastic depth zero values at random while training.{% endif %}

steps:
  - tried: ['\.eval\(\)']
    do: |
      Switch the model to inference before you export or quantize it. `torch.no_grad()` does not do this.

      ```python
      program = torch.export.export(model.eval(), example_inputs)
      ```
  - when: operator is matching "dropout|bernoulli"
    tried: ['training=self\.training']
    do: |
      `F.dropout` ignores `eval()` unless you pass it the flag:

      ```python
      x = F.dropout(x, <RATE>, training=self.training)
      ```
  - when: operator is matching "batch_norm"
    tried: ['training=self\.training']
    do: '`eval()` does not reach layers that are kept in a plain list (use `nn.ModuleList`), nor `F.batch_norm` (pass it `training=self.training`).'
  - folded: true
    do: A module that was already captured for quantization-aware training needs `move_exported_model_to_eval(model)`, from {% if report.version is before "0.7.0" %}`torch.ao.quantization`{% else %}`torchao.quantization.pt2e`{% endif %}.

sources:
  - https://github.com/pytorch/executorch/blob/v1.4.1/exir/verification/verifier.py

examples:
  match:
    - text: "SpecViolationError: Operator torch._ops.aten._native_batch_norm_legit_functional.default is not in Core ATen opset"
      facts: {operator: _native_batch_norm_legit_functional}
      says: ["model.eval()"]
      basis: certain
    - text: "to_edge stops: `aten.bernoulli.p` is not Aten Canonical"
      facts: {operator: bernoulli}
    - text: "_native_batch_norm_legit_functional not in Core ATen opset"
    - text: "RuntimeError: Missing out variants: {'aten::_native_batch_norm_legit_functional'}"
    - text: "E 00:00:00.004 executorch:method.cpp:536] Missing operator: [7] aten::native_dropout.out"
    - text: "`aten.bernoulli.p` isn't in the Core ATen opset"
    - text: "The .pte gives wrong results.\n```\nnet = nn.Sequential(nn.Linear(4, 4), nn.Dropout())\nep = export(net, (x,))\n```"
      basis: certain
      says: [never calls, model.eval()]
    - text: "The .pte gives wrong results.\n```\nx = F.dropout(x, 0.1)\nep = export(net.eval(), (x,))\nnet.eval()\n```"
      says: [self.training]
    - text: "The .pte gives wrong results.\n```\nnet = models.resnet18(weights='DEFAULT')\nep = export(net, (x,))\n```"
      says: [models.resnet18, model.eval()]
    - text: "```\nx = F.dropout(x, 0.1, training=self.training)\nep = export(net.eval(), (x,))\n```\nOperator torch._ops.aten.bernoulli.p is not Aten Canonical."
      basis: likely
    - text: "```\nx = F.batch_norm(x, m, v, training=self.training)\n```\nOperator torch._ops.aten._native_batch_norm_legit_functional.default is not Aten Canonical."
      never: [nn.ModuleList]
  no_match:
    - "Operator torch._ops.aten._native_batch_norm_legit_no_training.default is not Aten Canonical."
    - "joint = _export_forward_backward(ep)\nOperator torch._ops.aten._native_batch_norm_legit_functional.default is not Aten Canonical."
