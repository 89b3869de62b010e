id: quantized-without-calibration
title: The model was quantized without calibration
kind: usage
area: export
drilled: true

patterns:
  - symptom: wrong-output
    match: &at_once 'convert_pt2e\(prepare_pt2e\(|prepare_pt2e\([^\n]*\)[ ]*\n\s*\w+ = convert_pt2e\('
    unless: ['is_dynamic=True']
  - symptom: wrong-output
    match: 'must run observer before calling calculate_qparams'

clues:
  converts_at_once: [*at_once]

placeholders:
  SAMPLES: a few dozen real inputs, each a tuple like the example

project_fault: owner.export == "project"

basis:
  # The warning also comes from one observer that a quantizer put where no input reaches it.
  certain: converts_at_once and owner.export == "reporter"

cause: |
  The model was quantized without calibration.
  No input ran between `prepare_pt2e` and `convert_pt2e`, so each activation got a default range.

steps:
  - do: |
      Run real inputs through the prepared model before you convert it:

      ```python
      prepared = prepare_pt2e(captured, quantizer)
      for sample in <SAMPLES>:
          prepared(*sample)
      quantized = convert_pt2e(prepared)
      ```

sources:
  - https://github.com/pytorch/executorch/blob/v1.4.1/docs/source/backends/xnnpack/xnnpack-quantization.md

examples:
  match:
    - text: "A problem with int8\n\nAfter quantizing, the outputs are wrong.\n```\nm = prepare_pt2e(m, quantizer)\nm = convert_pt2e(m)\n```"
      basis: certain
    - text: "A problem with int8\n\nIt gives wrong results.\n```\nUserWarning: must run observer before calling calculate_qparams. Returning default values.\n```"
      basis: likely
  no_match:
    - "After quantizing, the outputs are wrong.\n```\nm = prepare_pt2e(m, quantizer)\nm(*sample)\nm = convert_pt2e(m)\n```"
    - "How do I save this?\n```\nm = prepare_pt2e(m, quantizer)\nm = convert_pt2e(m)\n```"
