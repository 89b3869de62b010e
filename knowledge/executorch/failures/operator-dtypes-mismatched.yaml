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

clues:
  # No pass of ExecuTorch makes tensors of these types.
  odd_dtype: ['''\w+'': \[?(?:torch\.\w+, )*torch\.(?P<value>float64|complex\d+)']
  transforms: ['\wPartitioner\(|Quantizer\(|\.transform\(|transform_passes=|backends[/\\]\S+\.py", line']
  halves: ['\.half\(\)|\.to\((?:dtype=)?torch\.b?float16\)']
  short_float: ['''\w+'': torch\.(?P<value>b?float16)']
  no_float: ['''\w+'': torch\.(?:u?int\d+|bool)']
  mixes_floats: ['torch\.float32.*torch\.b?float16|torch\.b?float16.*torch\.float32']

let:
  is_all_short: short_float and not (odd_dtype or mixes_floats or no_float)

placeholders:
  TENSOR: that argument

project_fault: owner.export == "project" or owner.frame == "project"

basis:
  # A pass of ExecuTorch can add an operator with the wrong dtype.
  certain: (odd_dtype or (halves and mixes_floats and not transforms)) and (owner.frame or owner.export) == "reporter"

cause: |
  An operator is used with dtypes that ExecuTorch does not list for it.
  {% if operator %}It is {{ operator }}. {% endif %}The error shows the dtype of each argument.

steps:
  - when: halves and mixes_floats
    do: The operator gets both 16-bit and 32-bit floats. Convert the example inputs as you convert the model, or keep both in float32.
    last: true
  - when: is_all_short
    do: |
      The arguments need not differ: {{ short_float }} itself is not listed for this operator. A checkpoint often loads in that dtype, so convert the model and its example inputs before export:

      ```python
      model = model.float()
      example_inputs = tuple(x.float() if x.is_floating_point() else x for x in example_inputs)
      ```
  - when: not is_all_short
    do: |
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
      basis: likely
    - text: "These operators are taking Tensor inputs with mismatched dtypes:\nOperator: <EdgeOpOverload: aten.mm.default> with args: {'self': torch.float32, 'mat2': torch.float64}"
      basis: likely
    - text: "```\nconfig = EdgeCompileConfig(_check_ir_validity=False)\n```\nThese operators are taking Tensor inputs with mismatched dtypes:"
      never: [skip the check]
    - text: |
        ```
        edge = to_edge(program)
        ```
        ```
        These operators are taking Tensor inputs with mismatched dtypes:
        Operator: <EdgeOpOverload: aten.mm.default> with args: {'self': torch.float32, 'mat2': torch.float64}
        ```
      basis: certain
    - text: "```python\nedge = to_edge(export(model.half(), (x,)))\n```\n```\nSpecViolationError: These operators are taking Tensor inputs with mismatched dtypes: {<EdgeOpOverload: aten.convolution.default>: {'input': torch.float32, 'weight': torch.float16}}\n```"
      basis: certain
      says: ["16-bit and 32-bit"]
    - text: "These operators are taking Tensor inputs with mismatched dtypes:\nOperator: <EdgeOpOverload: aten.gelu.default> with args: {'self': torch.bfloat16, '__ret_0': torch.bfloat16}"
      basis: likely
      says: [model.float()]
      never: [odd argument]
    - text: "These operators are taking Tensor inputs with mismatched dtypes:\nOperator: <EdgeOpOverload: aten.gather.default> with args: {'self': torch.float16, 'index': torch.int32}"
      says: [odd argument]
  no_match:
    - "RuntimeError: mat1 and mat2 must have the same dtype"
