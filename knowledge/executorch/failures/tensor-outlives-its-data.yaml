id: tensor-outlives-its-data
title: A function returns a tensor over its own local data
kind: usage
area: runtime
# The pasted code shows the cause.
basis: certain

patterns:
  - match: '\breturn (?:\w+::)*from_blob\([ ]*(?P<returned>\w+)\.data\(\)'
    with: ['(?m)^[ ]+(?:std::)?(?:vector|array)<[^\n]*> (?P<local>\w+)[ ]?[({;=]', '(?i)\b(?:wrong|random|garbage|different|segfault|SIGSEGV|crash\w*|NaN)\b']
    when: returned == local

cause: |
  The tensor points to memory that has been freed.
  `from_blob` does not copy its data, and {% if local %}{{ local }}{% else %}the vector{% endif %} ends with the function.

steps:
  - do: Return `make_tensor_ptr(sizes, std::move(data))`, with your sizes and vector. That tensor owns its data.

sources:
  - https://github.com/pytorch/executorch/blob/v1.4.1/docs/source/extension-tensor.md

examples:
  match:
    - "The output is random.\n```\nauto input() {\n  std::vector<float> pixels(12);\n  return from_blob(pixels.data(), {12});\n}\n```"
  no_match:
    - "The output is random.\n```\nauto input(std::vector<float>& pixels) {\n  return from_blob(pixels.data(), {12});\n}\n```"
