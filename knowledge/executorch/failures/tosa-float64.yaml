id: tosa-float64
title: The Arm backend is given a float64 tensor
kind: usage
area: backend

patterns:
  - match: 'Unsupported type: torch\.float64'
    with: ['tosa[_/\\]mapping\.py']

clues:
  makes_doubles: ['from_numpy\(|\.double\(\)|dtype=torch\.(?:float64|double)']

basis:
  # A pass of the backend may have made the tensor.
  certain: makes_doubles

cause: |
  The model has a float64 tensor, and TOSA, which the Arm backend compiles to, has no such type.
  NumPy's arrays are float64 by default, and `torch.from_numpy` keeps that.

fix: |
  Export in float32, and convert any such constant inside the model too:

  ```python
  model = model.float()
  example_inputs = tuple(x.float() if x.is_floating_point() else x for x in example_inputs)
  ```

sources:
  - https://github.com/pytorch/executorch/blob/v1.4.1/backends/arm/tosa/mapping.py

examples:
  match:
    - text: "```python\nx = torch.from_numpy(samples)\n```\n```\n  File \"executorch/backends/arm/tosa/mapping.py\", line 60, in map_dtype\nValueError: Unsupported type: torch.float64\n```"
      basis: certain
    - text: "```\n  File \"executorch/backends/arm/tosa/mapping.py\", line 60, in map_dtype\nValueError: Unsupported type: torch.float64\n```"
      basis: likely
  no_match:
    - "```\n  File \"convert.py\", line 6, in main\nValueError: Unsupported type: torch.float64\n```"
