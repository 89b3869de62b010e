id: coreml-half-precision-model
title: A float16 model is lowered to Core ML
kind: usage
area: backend
drilled: true

basis:
  # Some of the project's exporters use float16 on purpose, and a pass can mix types in a float32
  # model.
  certain: half and not foreign_export

patterns:
  - match: 'In op, of type (?P<operation>\w+), named .*must have the same data type.*has dtype fp(?:32 whereas \w+ has dtype fp16|16 whereas \w+ has dtype fp32)'
  - 'must have the same data type.*has dtype fp(?:32 whereas \w+ has dtype fp16|16 whereas \w+ has dtype fp32)'

clues:
  half: ['\.half\(\)|\btorch\.(?:float16|half)\b|dtype[ ]?=[ ]?["'']float16']

let:
  foreign_export: (owner.export or owner.frame) in ["project", "library"]

cause: |
  The PyTorch model has float16 tensors, and `coremltools` reads some arguments{% if operation %} of {{ operation }}{% endif %} as float32, so the types clash.

steps:
  - when: foreign_export
    do: Set the exporter's dtype to float32, as `--dtype-override fp32` does for `export_llama`. Core ML still computes in float16 by default.
    last: true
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
      basis: likely
      facts: {operation: layer_norm}
    - text: |
        ```python
        program = torch.export.export(model.half(), (x.half(),))
        ```
        ValueError: the named input `alpha` must have the same data type as the named input `x`. However, alpha has dtype fp32 whereas x has dtype fp16.
      basis: certain
    - text: |
        ```
        python -m examples.models.llama.export_llama --coreml -d fp16
        ValueError: the named input `y` must have the same data type as the named input `x`. However, y has dtype fp32 whereas x has dtype fp16.
        ```
      basis: likely
      never: [model.float()]
  no_match:
    - "ValueError: In op, of type add, named a, the named input `y` must have the same data type as the named input `x`. However, y has dtype int32 whereas x has dtype fp32."
