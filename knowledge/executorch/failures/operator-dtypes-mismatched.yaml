id: operator-dtypes-mismatched
title: An operator gets dtypes that the Edge dialect does not allow
kind: limitation
area: export
drilled: true
outranks: [non-core-aten-operator]

patterns:
  - 'These operators are taking Tensor inputs with mismatched dtypes'

details:
  - '(?:Operator: |mismatched dtypes: .*?)<EdgeOpOverload: (?P<operator>\w+\.\w+\.\w+)>'

placeholders:
  TENSOR: that argument

cause: |
  An operator is used with dtypes that ExecuTorch does not list for it.
  {% if operator %}It is {{ operator }}. {% endif %}The error shows the dtype of each argument.

steps:
  - do: |
      Cast the odd argument in the model, just before that operator. Most often it is a float64 or a complex tensor, or an index that is not int64:

      ```python
      <TENSOR> = <TENSOR>.to(torch.float32)  # or torch.int64 for an index
      ```
  - tried: ['_check_ir_validity=False']
    do: If a backend takes that operator, skip the check with `EdgeCompileConfig(_check_ir_validity=False)`. On the CPU kernels it may then fail at run time.

sources:
  - https://github.com/pytorch/executorch/blob/v1.4.1/exir/verification/verifier.py

examples:
  match:
    - text: "SpecViolationError: These operators are taking Tensor inputs with mismatched dtypes:\nOperator: <EdgeOpOverload: aten.gather.default>: schema = aten::gather"
      facts: {operator: aten.gather.default}
  no_match:
    - "RuntimeError: mat1 and mat2 must have the same dtype"
