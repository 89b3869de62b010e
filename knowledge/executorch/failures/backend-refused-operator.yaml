id: backend-refused-operator
title: A backend refuses a dtype or shape that its partitioner took
kind: limitation
area: backend
fallback: true
outranks: [lowering-pass-failed]

# It names a family of errors, most of which are gaps in a partitioner.
basis: likely

patterns:
  - match: 'Non-passthrough operation could not run on NPU'
    facts: {part: backends/arm}
  # Any refusal of a dtype or a shape that the release index traces to a backend's own code.
  - match: '(?m)^.*(?:Error: |is false!|[Cc]heck failed|\] ).*(?i:unsupported|not supported|unable to|\binvalid\b|only supports?|must (?:be|have)|expect(?:ed|s|ing)).*$'
    when: >-
      line is matching "(?i)dtype|data[\\s_]?type|scalar[\\s_]?type|\\brank\\b|\\bdims?\\b|dimension|shape|\\b[1-6]-?D\\b"
      and origin(line).path is matching "^backends/" and origin(line).path is not matching "/quantizer/|/test/"

let:
  foreign_export: (owner.export or owner.frame) in ["project", "library"]

cause: |
  The backend was handed an operator with a dtype or a shape that it cannot take.
  Its partitioner should have left that operator on the CPU.

steps:
  - when: not foreign_export
    do: |
      Keep that operator off the backend
      {%- if report.backend == "vulkan" %}, with the `operator_blocklist` of `VulkanPartitioner`
      {%- elif report.backend == "coreml" %}, with the `skip_ops_for_coreml_delegation` of `CoreMLPartitioner`
      {%- elif report.backend == "qnn" %}, with `skip_node_op_set`
      {%- elif report.backend == "ethos-u" or part %}, with a check in the partitioner's `additional_checks`
      {%- endif %}, or change that step of the model so that it meets the condition in {% if part %}Vela's warning about it, earlier in the log{% else %}the message{% endif %}.
  - when: foreign_export
    do: If the model is your own, change that step of it so that it meets the condition in {% if part %}Vela's warning about it, earlier in the log{% else %}the message{% endif %}. If it is one of the exporter's own models, the fault is not in your setup.
  - when: report.newest_failing is not since kernel(none).newest
    do: Try the newest release, since partitioners gain such checks in every one.

sources:
  - https://github.com/pytorch/executorch/blob/v1.4.1/backends/vulkan/partitioner/vulkan_partitioner.py
  - https://github.com/pytorch/executorch/blob/v1.4.1/backends/arm/tosa/partitioner.py

examples:
  match:
    - text: "RuntimeError: Non-passthrough operation could not run on NPU"
      says: [additional_checks]
    - "RuntimeError: Unable to resolve static quantized tensor dtype using quant params dtype: torch.int16, [qmin, qmax]: -9, 9 for per channel quantization"
    - text: "```\npython -m examples.arm.aot_arm_compiler -m net.py --delegate --quantize\nRuntimeError: Non-passthrough operation could not run on NPU\n```"
      says: [If the model is your own]
      never: [additional_checks]
  no_match:
    - "ValueError: my layer only supports inputs of rank 4"
