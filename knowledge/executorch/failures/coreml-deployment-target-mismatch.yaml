id: coreml-deployment-target-mismatch
title: The Core ML deployment target does not fit the model or the device
kind: usage
area: backend

patterns:
  - 'No available version for (?P<operation>\w+) in the coremltools\.target\.(?P<target>\w+) opset(?:\. Please update the minimum_deployment_target to at least coremltools\.target\.(?P<needed>\w+))?'
  - 'Unknown opset \\?[''"]?CoreML(?P<opset>\d+)'
  - 'Please set minimum_deployment_target to (?P<needed>iOS\d+)'

placeholders:
  TARGET: the oldest system that the model must run on, such as `iOS17`

cause: |
  {% if opset %}
  The model was exported for a newer system than this device has.
  Its opset, CoreML{{ opset }}, needs {% if opset | int <= 8 %}iOS {{ opset | int + 10 }} or macOS {{ opset | int + 7 }}{% else %}iOS 26 or macOS 26, or later{% endif %}.
  {% else %}
  The model needs a newer Core ML than the deployment target that it is exported for.
  {% if operation %}{{ operation }} is not in {{ target }}{% if needed %}; it needs {{ needed }}{% endif %}.{% endif %}
  {% endif %}

steps:
  - do: |
      {% if opset %}Export for the device's system, or update the device{% else %}Raise the target{% endif %}:

      ```python
      import coremltools as ct
      from executorch.backends.apple.coreml.compiler import CoreMLBackend

      specs = CoreMLBackend.generate_compile_specs(
          minimum_deployment_target=ct.target.{{ needed or "<TARGET>" }},
      )
      partitioner = CoreMLPartitioner(compile_specs=specs)
      ```

sources:
  - https://github.com/pytorch/executorch/blob/v1.4.1/docs/source/backends/coreml/coreml-troubleshooting.md
  - https://github.com/pytorch/executorch/blob/v1.4.1/backends/apple/coreml/compiler/coreml_preprocess.py

examples:
  match:
    - text: "ValueError: No available version for constexpr_blockwise_shift_scale in the coremltools.target.iOS16 opset. Please update the minimum_deployment_target to at least coremltools.target.iOS18"
      says: [ct.target.iOS18]
    - text: "[ETCoreMLModelCompiler.mm:55] Unable to parse ML Program: at unknown location: Unknown opset 'CoreML8'."
      says: [iOS 18, macOS 15, ct.target.<TARGET>]
    - text: "ValueError: Blockwise quantization is only supported since iOS18.Please set minimum_deployment_target to iOS18 for using it."
      says: [ct.target.iOS18]
  no_match:
    - "specs = CoreMLBackend.generate_compile_specs(minimum_deployment_target=ct.target.iOS17)"
