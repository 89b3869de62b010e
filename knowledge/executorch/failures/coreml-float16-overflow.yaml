id: coreml-float16-overflow
title: Core ML's float16 gives NaN or infinity
kind: limitation
area: backend

# NaN has other causes, among them bugs in a converter.
basis: likely

patterns:
  - symptom: wrong-output
    match: '(?i)\bNaNs?\b|[\[ ]-?inf[,\]]'
    when: report.backend == "coreml"
    unless: ['precision\.FLOAT32|(?i:precision[ =]float32)']

let:
  foreign_export: (owner.export or owner.frame) in ["project", "library"]

cause: |
  The values probably overflow in float16.
  Core ML computes in it by default, whatever the model's dtype, and it ends at 65,504.

steps:
  - when: foreign_export
    do: Set the exporter's compute precision to float32, if it has such an option. That of `examples/apple/coreml/scripts/export.py` is `--compute_precision float32`. It keeps the model off the Neural Engine, so it may be slower.
    last: true
  - do: |
      Lower in float32. It keeps the model off the Neural Engine, so it may be slower:

      ```python
      import coremltools as ct
      from executorch.backends.apple.coreml.compiler import CoreMLBackend
      from executorch.backends.apple.coreml.partition import CoreMLPartitioner

      specs = CoreMLBackend.generate_compile_specs(compute_precision=ct.precision.FLOAT32)
      partitioner = CoreMLPartitioner(compile_specs=specs)
      ```
  - do: If float32 is right but too slow, stay with float16 and make the large values smaller. The usual one is an attention mask that is filled with `-inf` or `-1e9`.
    folded: true

sources:
  - https://github.com/pytorch/executorch/blob/v1.4.1/docs/source/backends/coreml/coreml-partitioner.md

examples:
  match:
    - "With CoreMLPartitioner the outputs are NaN."
    - text: "The Core ML model's outputs are NaN.\n```\npython -m examples.apple.coreml.scripts.export -m mobilebert\n```"
      says: [--compute_precision float32]
      never: [generate_compile_specs]
  no_match:
    - "With CoreMLPartitioner the outputs are NaN, even with compute_precision=ct.precision.FLOAT32."
    - "With VulkanPartitioner the outputs are NaN."
