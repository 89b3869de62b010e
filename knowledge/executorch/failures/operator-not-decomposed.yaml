id: operator-not-decomposed
title: A backend kept an operator whole, and then did not take it
kind: limitation
area: backend
fallback: true
outranks: [lowering-pass-failed]

basis:
  # The partitioner should not have kept the operator, so this is often the project's bug. The Arm
  # compiler's command shows when only quantization is missing.
  certain: arm_script and foreign_export and not quantized

patterns:
  - match: 'Node \w+ with op <(?:Edge)?OpOverload(?:: |\(op='')(?P<operator>\w+\.\w+).* was not decomposed or delegated'
    unless: &is_a_warning ['WARNING.*was not decomposed']
  - match: 'was not decomposed or delegated'
    unless: *is_a_warning

details:
  - 'registered by the partitioner (?P<partitioner>\w+) to not be decomposed'

clues:
  arm_script: ['\baot_arm_compiler\b']
  quantized: ['\bconvert_pt2e\(|[ ](?:--quantize|-q)\b']

let:
  foreign_export: (owner.export or owner.frame) in ["project", "library"]

cause: |
  The backend asked to keep an operator whole, and then did not take one use of it.
  {% if operator %}It is {{ operator }}. {% endif %}The whole graph need not be delegated, but this node is left with nothing that can run it.

steps:
  - when: arm_script and foreign_export and not quantized
    do: Pass `--quantize` to the script. This backend takes such an operator only when it is quantized.
  - when: partitioner is matching "Ethos|TOSA|Vgf|Neutron" and not foreign_export
    do: This backend takes such an operator only when it is quantized. {% if quantized %}Look{% else %}Quantize the model with its quantizer before you lower it, and look{% endif %} for layers that the quantizer passed over. One that is made by breaking down a larger operator, as in a GRU or an LSTM, has to be written out first.
  - when: not foreign_export
    do: Find that node in `print(program)`, and check its dtypes and shapes against what the backend supports. Changing them, or writing the step with smaller operators, lets it through.
  - when: report.newest_failing is not since kernel(none).newest
    folded: true
    do: Try the newest release, since the partitioner should keep only what it will take.

sources:
  - https://github.com/pytorch/executorch/blob/v1.4.1/exir/program/_program.py#L997

examples:
  match:
    - text: "RuntimeError: Node aten_linear_default with op <EdgeOpOverload: aten.linear.default>: schema = aten::linear(Tensor input) -> Tensor was not decomposed or delegated.\nThis op was registered by the partitioner TOSAPartitioner to not be decomposed."
      facts: {operator: aten.linear, partitioner: TOSAPartitioner}
      says: [only when it is quantized]
      basis: likely
    - "RuntimeError: Node eye was not decomposed or delegated."
    - text: "```\npython -m examples.arm.aot_arm_compiler -m net.py --delegate\nRuntimeError: Node aten_linear_default was not decomposed or delegated.\n```"
      says: [--quantize]
      never: [print(program)]
      basis: certain
  no_match:
    - "WARNING:root:Node eye was not decomposed or delegated."
