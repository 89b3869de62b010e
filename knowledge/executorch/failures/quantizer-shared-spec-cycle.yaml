id: quantizer-shared-spec-cycle
title: Shared quantization specs refer to each other
kind: limitation
area: export

patterns:
  - match: 'RecursionError|maximum recursion depth exceeded'
    with: ['in _unwrap_shared_qspec']

clues:
  own_quantizer: ['class \w+\((?:\w+\.)*Quantizer\)|(?i:(?:my|our) (?:own |custom )?quantizer|custom quantizer)']
  shipped_quantizer: ['\b(?:EthosU|Vgf|TOSA|Arm|XNNPACK|Qnn|CoreML|Vulkan|Neutron|Cadence\w*)Quantizer\b']
  shares_specs: ['\bSharedQuantizationSpec\(']

project_fault: shipped_quantizer and not own_quantizer

basis:
  # ExecuTorch's own quantizers have made such circles.
  certain: own_quantizer and shares_specs and not shipped_quantizer

cause: |
  `prepare_pt2e` is following `SharedQuantizationSpec` annotations in a circle, and never reaches a real spec.

steps:
  - do: In the quantizer, give one edge of each shared group a plain `QuantizationSpec`, and point the others at it, never at themselves. Look at operators that take the same tensor twice, such as `torch.cat([x, x])`, where both inputs are one edge.

sources:
  - https://github.com/pytorch/executorch/blob/v1.4.1/.wiki/quantization/debugging.md

examples:
  match:
    - text: "  File \"torchao/quantization/pt2e/prepare.py\", line 202, in _unwrap_shared_qspec\n  [Previous line repeated 985 more times]\nRecursionError: maximum recursion depth exceeded"
    - text: "With the EthosUQuantizer:\n  File \"prepare.py\", line 202, in _unwrap_shared_qspec\nRecursionError: maximum recursion depth exceeded"
      says: [a bug in ExecuTorch itself]
      never: [give one edge]
      basis: likely
    - text: |
        ```
        class ChipQuantizer(Quantizer):
            def annotate(self, model):
                spec = SharedQuantizationSpec((first, node))
        ```
          File "prepare.py", line 202, in _unwrap_shared_qspec
        RecursionError: maximum recursion depth exceeded
      basis: certain
  no_match:
    - "  File \"copy.py\", line 146, in deepcopy\nRecursionError: maximum recursion depth exceeded"
