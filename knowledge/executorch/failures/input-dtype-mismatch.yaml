id: input-dtype-mismatch
title: An input has another dtype than the export's
kind: usage
area: runtime
statuses: [0x12]

patterns:
  - '(?:Input (?P<input>\d+) has )?unexpected scalar type: expected (?P<expected>\w+) but was (?P<given>\w+)'
  - '(?:The (?P<input>\d+)-th input tensor.s )?scalartype does not meet requirement(?:: found (?P<given_code>\d+) but expected (?P<expected_code>\d+))?'
  - 'Input (?P<input>\d+) has unexpected scalar type'

derive:
  expected: '{"0": "Byte", "1": "Char", "2": "Short", "3": "Int", "4": "Long", "5": "Half", "6": "Float", "7": "Double", "11": "Bool", "15": "BFloat16"}[expected_code]'
  given: '{"0": "Byte", "1": "Char", "2": "Short", "3": "Int", "4": "Long", "5": "Half", "6": "Float", "7": "Double", "11": "Bool", "15": "BFloat16"}[given_code]'

cause: |
  An input's dtype is not the one that the model was exported with.
  {% if expected and given %}
  {% if input %}Input {{ input }}{% else %}It{% endif %} must be {{ expected }}{% if expected_code %} (dtype {{ expected_code }}){% endif %}, and the app passed {{ given }}{% if given_code %} ({{ given_code }}){% endif %}.
  {% endif %}

fix: |
  {% set torch_name, java, cpp, swift = {
    "Byte": ("uint8", none, "uint8_t", "UInt8"),
    "Char": ("int8", "byte", "int8_t", "Int8"),
    "Short": ("int16", none, "int16_t", "Int16"),
    "Int": ("int32", "int", "int32_t", "Int32"),
    "Long": ("int64", "long", "int64_t", "Int64"),
    "Half": ("float16", none, none, none),
    "Float": ("float32", "float", "float", "Float"),
    "Double": ("float64", "double", "double", "Double"),
    "Bool": ("bool", none, none, "Bool"),
    "BFloat16": ("bfloat16", none, none, none),
  }.get(expected | default(""), (none, none, none, none)) %}
  convert the data to {% if torch_name %}{{ torch_name }}{% else %}the dtype of the export's example input{% endif %} before the call: the runtime never casts an input.
  {% if report.api == "java" %}
  {% if java %}
  `Tensor.fromBlob` takes its dtype from the array, so give it a `{{ java }}[]`.
  {% endif %}
  {% elif report.api == "swift" %}
  {% if swift %}
  Make the tensor from an array of {{ swift }}.
  {% endif %}
  {% elif report.api == "cpp" %}
  {% if cpp %}
  Keep the values as {{ cpp }} and name the dtype, since `from_blob` assumes `Float`:
  ```cpp
  auto input = from_blob(data, sizes, executorch::aten::ScalarType::{{ expected }});
  ```
  {% endif %}
  {% elif torch_name %}
  ```python
  inputs[{{ input or 0 }}] = inputs[{{ input or 0 }}].to(torch.{{ torch_name }})
  ```
  {% endif %}

  Or export again with an example of the dtype that the app has, and cast inside `forward`.

more: |
  Inputs are matched by position, so two inputs in the wrong order give this error too.

sources:
  - https://github.com/pytorch/executorch/blob/v1.4.1/runtime/executor/method.cpp

examples:
  match:
    - text: "[method.cpp:1097] Input 1 has unexpected scalar type: expected Long but was Int."
      facts: {input: 1, expected: Long, given: Int}
      says: [torch.int64]
    - text: |
        Tensor t = Tensor.fromBlob(ids, shape);
        E/ExecuTorch(90): The 0-th input tensor's scalartype does not meet requirement: found 6 but expected 4
      facts: {expected: Long, given: Float}
      says: ["long[]"]
    - text: |
        auto t = from_blob(ids, {1, 8});
        The input tensor's scalartype does not meet requirement: found 6 but expected 3
      says: ["ScalarType::Int"]
  no_match:
    - "RuntimeError: expected scalar type Float but found Half"
