id: delegate-output-resized
title: XNNPACK computes another output shape than the export planned
kind: limitation
area: backend
fallback: true

# An input of the wrong shape and a bug in the lowering give the same line.
basis: likely

patterns:
  - match: 'Failed to resize output tensor for XNNExecutor'
    weak: true

clues:
  same_input: ['(?i)\b(?:same|identical|very|exactly the) (?:\w+ ){0,5}(?:example inputs?|exported with|(?:for|at|during) export)\b']

cause: |
  XNNPACK computed an output of another shape than the export planned.

steps:
  - do: Run the model with no partitioner on the same input. If that works, the lowering is at fault.

ask: |
  **XNNPACK computed an output of another shape than the export planned.**
  {%- if same_input %} With the very shape that was exported, that looks like a bug in the lowering, not in your setup.
  {%- else %} Does the input have the exported shape, or one within the declared range? If so, and it runs with no partitioner, this is a bug in the lowering.{% endif +%}

sources:
  - https://github.com/pytorch/executorch/blob/v1.4.1/backends/xnnpack/runtime/XNNExecutor.cpp

examples:
  match: []
  ask:
    - text: "E executorch:XNNExecutor.cpp:239] Failed to resize output tensor for XNNExecutor"
      says: [Does the input have the exported shape]
    - text: "I pass the same example input.\nE executorch:XNNExecutor.cpp:239] Failed to resize output tensor for XNNExecutor"
      never: [Does the input]
  no_match:
    - "E executorch:XNNExecutor.cpp:239] Failed to resize output tensor for XNNExecutor"
