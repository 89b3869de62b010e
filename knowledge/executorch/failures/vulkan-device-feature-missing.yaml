id: vulkan-device-feature-missing
title: The GPU lacks a Vulkan feature that a shader needs
kind: limitation
area: backend

# The backend has also chosen such shaders for models that do not need them.
basis:
  certain: (feature is matching "16" and half) or (eight_bit and quantized and owner.export == "reporter")

patterns:
  - 'Shader (?P<shader>\w+) not compatible with device\. Missing support for extension or physical device feature: (?P<feature>\w+)'
  - 'Missing support for extension or physical device feature:? ?(?P<feature>\w*)'

clues:
  half: ['force_fp16["'']?[ ]?[:=][ ]?True|--vulkan-force-fp16|\.half\(\)|(?:-d|--dtype-override)[ ]fp16']
  quantized: ['\b(?:convert_pt2e|quantize_)\(']

let:
  foreign_export: (owner.export or owner.frame) in ["project", "library"]
  eight_bit: feature is matching "8bit|[iI]nt8|dot_product"

cause: |
  This GPU's Vulkan driver lacks {% if feature %}{{ feature }}{% else %}a feature{% endif %}, which {% if shader %}the shader {{ shader }}{% else %}one of the model's shaders{% endif %} needs.

steps:
  - when: eight_bit and foreign_export
    do: Export without the exporter's quantization options, so that no 8-bit weights go to Vulkan.
  - when: eight_bit and not foreign_export
    do: Keep 8-bit tensors (quantized, `uint8` or `bool`) out of what goes to Vulkan. Export in float, or leave those operators on the CPU with `VulkanPartitioner(operator_blocklist=[...])`, from 1.0 on.
  - when: feature is matching "16"
    do: Export in float32, and without `{% if half is matching "^--vulkan" %}--vulkan-force-fp16{% else %}force_fp16{% endif %}`.
  - when: not (eight_bit or feature is matching "16" or foreign_export)
    do: Export without the data type that needs it, or leave those operators on the CPU with `VulkanPartitioner(operator_blocklist=[...])`, from 1.0 on.
  - do: Ship a `.pte` lowered to XNNPACK too, for devices like this one. The exporter cannot know which GPU will run the model.

sources:
  - https://github.com/pytorch/executorch/blob/v1.4.1/backends/vulkan/runtime/vk_api/Exception.cpp
  - https://github.com/pytorch/executorch/blob/main/.wiki/backends/vulkan/known-issues.md

examples:
  match:
    - text: "It fails on my phone:\nShader nchw_to_buffer_half not compatible with device. Missing support for extension or physical device feature: VK_KHR_16bit_storage"
      basis: likely
      says: [VK_KHR_16bit_storage, force_fp16]
    - text: |
        ```python
        edge = to_edge_transform_and_lower(program, partitioner=[VulkanPartitioner({"force_fp16": True})])
        ```
        Shader add_half not compatible with device. Missing support for extension or physical device feature: VK_KHR_16bit_storage
      basis: certain
    - text: "Shader linear_qcs8w not compatible with device. Missing support for extension or physical device feature: VK_KHR_8bit_storage"
      says: [operator_blocklist]
    - text: "```\npython -m examples.models.llama.export_llama --vulkan -qmode 8da4w\nMissing support for extension or physical device feature: VK_KHR_8bit_storage\n```"
      never: [operator_blocklist]
  no_match:
    - "Enabled device extensions: VK_KHR_8bit_storage"
