id: input-not-contiguous
title: An input tensor is a strided view
kind: usage
area: runtime

patterns:
  - 'Input (?P<input>\d+)[ ]*for method \w+ (?:is not contiguous|should be contiguous or channels-last)'
  - 'Input tensor must have contiguous or channels last memory format|aten_bridge\.cpp:\d+\].*Input tensor must be contiguous'

cause: |
  An input is a view whose values do not lie in order in memory.
  {% if input %}Input {{ input }}{% else %}It{% endif %} probably comes from a slice, `transpose`, `permute` or `expand`.

fix: |
  make the inputs contiguous before the call, and the export's examples too, so that both have one layout:

  ```python
  inputs = [x.contiguous() for x in inputs]
  ```

more: |
  Do so even where no error is raised: a channels-last tensor can pass this check, and gives wrong results if the example was contiguous.

sources:
  - https://github.com/pytorch/executorch/blob/v1.4.1/extension/pybindings/pybindings.cpp#L790-L800
  - https://github.com/pytorch/executorch/blob/v1.4.1/.wiki/backends/xnnpack/known-issues.md

examples:
  match:
    - text: "RuntimeError: Input 1 for method forward should be contiguous or channels-last."
      facts: {input: 1}
      says: [x.contiguous()]
    - "RuntimeError: Input 0for method forward is not contiguous."
  no_match:
    - "RuntimeError: view size is not compatible with input tensor's size and stride"
