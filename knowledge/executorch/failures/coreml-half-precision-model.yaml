id: coreml-half-precision-model
title: A float16 model is lowered to Core ML
kind: usage
area: backend
drilled: true

patterns:
  - match: 'In op, of type (?P<operation>\w+), named .*must have the same data type.*has dtype fp(?:32 whereas \w+ has dtype fp16|16 whereas \w+ has dtype fp32)'
  - 'must have the same data type.*has dtype fp(?:32 whereas \w+ has dtype fp16|16 whereas \w+ has dtype fp32)'

cause: |
  The PyTorch model has float16 tensors, and `coremltools` reads some arguments{% if operation %} of {{ operation }}{% endif %} as float32, so the types clash.

steps:
  - do: |
      Export the model and its example inputs in float32. Core ML still computes in float16 by default.

      ```python
      model = model.float()
      example_inputs = tuple(x.float() if x.is_floating_point() else x for x in example_inputs)
      ```

sources:
  - https://github.com/pytorch/executorch/blob/v1.4.1/docs/source/backends/coreml/coreml-troubleshooting.md

examples:
  match:
    - text: "ValueError: In op, of type layer_norm, named norm_1, the named input `epsilon` must have the same data type as the named input `x`. However, epsilon has dtype fp32 whereas x has dtype fp16."
      facts: {operation: layer_norm}
  no_match:
    - "ValueError: In op, of type add, named a, the named input `y` must have the same data type as the named input `x`. However, y has dtype int32 whereas x has dtype fp32."
