id: quantizer-shared-spec-cycle
title: Shared quantization specs refer to each other
kind: limitation
area: export
patterns:
  - match: 'RecursionError|maximum recursion depth exceeded'
    with: ['in _unwrap_shared_qspec']
cause: |
  `prepare_pt2e` is following `SharedQuantizationSpec` annotations in a circle, and never reaches a real spec.
fix: |
  in the quantizer, give one edge of each shared group a plain `QuantizationSpec`, and point the others at it, never at themselves. Look at operators that take the same tensor twice, such as `torch.cat([x, x])`: both inputs are one edge.

  If the quantizer is one of ExecuTorch's own, this is a bug in it. Please post the smallest model that shows it.
sources:
  - https://github.com/pytorch/executorch/blob/v1.4.1/.wiki/quantization/debugging.md
examples:
  match:
    - text: "  File \"torchao/quantization/pt2e/prepare.py\", line 202, in _unwrap_shared_qspec\n  [Previous line repeated 985 more times]\nRecursionError: maximum recursion depth exceeded"
  no_match:
    - "  File \"copy.py\", line 146, in deepcopy\nRecursionError: maximum recursion depth exceeded"
