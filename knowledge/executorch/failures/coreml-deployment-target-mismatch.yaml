id: coreml-deployment-target-mismatch
title: The Core ML deployment target does not fit the model or the device
kind: usage
area: backend

basis:
  # Some exporters fix the target themselves, and a target that is already set points to a bug. A
  # device that does not know the opset is too old, whoever exported.
  certain: >-
    opset or (needed and not is_set and (llm_script or owner.export == "reporter" or (own_options
    and not foreign_export)))

patterns:
  - 'No available version for (?P<operation>\w+) in the coremltools\.target\.(?P<target>\w+) opset(?:\. Please update the minimum_deployment_target to at least coremltools\.target\.(?P<needed>\w+))?'
  - 'Unknown opset \\?[''"]?CoreML(?P<opset>\d+)'
  - 'Please set minimum_deployment_target to (?P<needed>iOS\d+)'

clues:
  own_options: ['\b(?:CoreMLPartitioner|generate_compile_specs)\(']
  llm_script: ['\b(?P<value>export_ll(?:ama|m))\b']
  asked_for: ['minimum_deployment_target[ ]?=[ ]?[\w.]*target\.(?P<value>\w+)', '(?:--coreml-ios[ =]|coreml\.ios=)(?P<value>\d+)']
  # Only the compile specs take it.
  misplaced: ['CoreMLPartitioner\([^()]*minimum_deployment_target']
  has_state: ['register_buffer|(?i:\bkv[-_ ]?cache|stateful|mutable buffer)']

let:
  foreign_export: (owner.export or owner.frame) in ["project", "library"]
  is_set: needed and asked_for and not misplaced and numbers(asked_for) == numbers(needed)

placeholders:
  TARGET: the oldest system that the model must run on, such as `iOS15`
  IOS: the oldest iOS that the model must run on, from 15 to 18

project_fault: foreign_export and is_set

cause: |
  {% if opset %}
  The model was exported for a newer system than this device has.
  Its opset, CoreML{{ opset }}, needs {% if opset | int <= 8 %}iOS {{ opset | int + 10 }} or macOS {{ opset | int + 7 }}{% else %}iOS 26 or macOS 26, or later{% endif %}.
  {% else %}
  The model needs a newer Core ML than the deployment target that it is exported for.
  {% if operation %}{{ operation }} is not in {{ target }}{% if needed %}; it needs {{ needed }}{% endif %}.{% endif %}
  {% endif %}

steps:
  - when: llm_script and foreign_export
    do: |
      Export again with `{% if llm_script == "export_llm" %}backend.coreml.ios={% else %}--coreml-ios {% endif %}{{ needed[3:] if needed else "<IOS>" }}`{% if opset %}, or update the device{% endif %}.
    last: true
  - when: foreign_export
    do: '{% if opset %}Update the device, or lower{% else %}Raise{% endif %} the deployment target if the exporter has an option for it. If it has none, the exporter itself has to change.'
    last: true
  - do: |
      {% if opset %}Export for the device's system, or update the device{% else %}Raise the target in the export's compile specs{% if report.platform == "ios" %}, since Xcode's setting plays no part{% endif %}{% endif %}:

      ```python
      import coremltools as ct
      from executorch.backends.apple.coreml.compiler import CoreMLBackend

      specs = CoreMLBackend.generate_compile_specs(
          minimum_deployment_target=ct.target.{{ needed or "<TARGET>" }},
      )
      partitioner = CoreMLPartitioner(compile_specs=specs{% if has_state and opset == "8" %}, take_over_mutable_buffer=False{% endif %})
      ```
      {% if has_state and opset == "8" %}

      Without that last argument, a buffer that the model updates becomes Core ML state, which needs iOS 18.
      {% endif %}
  - when: opset
    do: If the model needs the newer target, as quantized ones often do, ship a `.pte` lowered to XNNPACK for the older devices.

sources:
  - https://github.com/pytorch/executorch/blob/v1.4.1/docs/source/backends/coreml/coreml-troubleshooting.md
  - https://github.com/pytorch/executorch/blob/v1.4.1/backends/apple/coreml/compiler/coreml_preprocess.py

examples:
  match:
    - text: "ValueError: No available version for constexpr_blockwise_shift_scale in the coremltools.target.iOS16 opset. Please update the minimum_deployment_target to at least coremltools.target.iOS18"
      basis: likely
      says: [ct.target.iOS18]
    - text: "[ETCoreMLModelCompiler.mm:55] Unable to parse ML Program: at unknown location: Unknown opset 'CoreML8'."
      basis: certain
      says: [iOS 18, macOS 15, ct.target.<TARGET>]
    - text: "ValueError: Blockwise quantization is only supported since iOS18.Please set minimum_deployment_target to iOS18 for using it."
      says: [ct.target.iOS18]
    - text: "```\npython -m examples.models.llama.export_llama --coreml --coreml-quantize b4w\nValueError: Please set minimum_deployment_target to iOS18 for using it.\n```"
      basis: certain
      says: [--coreml-ios 18]
      never: [generate_compile_specs]
    - text: "```\npython -m examples.models.llama.export_llama --coreml --coreml-quantize b4w --coreml-ios 18\nValueError: Please set minimum_deployment_target to iOS18 for using it.\n```"
      basis: likely
      says: [a bug in ExecuTorch]
    - text: "```\npython -m examples.apple.coreml.scripts.export -m mv3\nValueError: Please set minimum_deployment_target to iOS17 for using it.\n```"
      basis: likely
      never: [generate_compile_specs]
    - text: "My stateful model fails on older phones.\n```\nUnable to parse ML Program: at unknown location: Unknown opset 'CoreML8'.\n```"
      basis: certain
      says: ["take_over_mutable_buffer=False"]
    - text: "```python\nedge = to_edge_transform_and_lower(program, partitioner=[CoreMLPartitioner()])\n```\n```\nValueError: Please set minimum_deployment_target to iOS17 for using it.\n```\n`CoreMLPartitioner(minimum_deployment_target=ct.target.iOS17)` is refused."
      basis: certain
      says: [compile specs]
  no_match:
    - "specs = CoreMLBackend.generate_compile_specs(minimum_deployment_target=ct.target.iOS17)"
