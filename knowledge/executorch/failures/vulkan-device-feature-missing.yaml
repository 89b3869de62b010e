id: vulkan-device-feature-missing
title: The GPU lacks a Vulkan feature that a shader needs
kind: limitation
area: backend

patterns:
  - 'Shader (?P<shader>\w+) not compatible with device\. Missing support for extension or physical device feature: (?P<feature>\w+)'
  - 'Missing support for extension or physical device feature:? ?(?P<feature>\w*)'

cause: |
  This GPU's Vulkan driver lacks {% if feature %}{{ feature }}{% else %}a feature{% endif %}, which {% if shader %}the shader {{ shader }}{% else %}one of the model's shaders{% endif %} needs.

steps:
  - when: feature is matching "8bit|[iI]nt8|dot_product"
    do: Keep 8-bit tensors (quantized, `uint8` or `bool`) out of what goes to Vulkan. Export in float, or leave those operators on the CPU with `VulkanPartitioner(operator_blocklist=[...])`, from 1.0 on.
  - when: feature is matching "16"
    do: Export in float32, and without `force_fp16`.
  - when: feature is not matching "8bit|[iI]nt8|dot_product|16"
    do: Export without the data type that needs it, or leave those operators on the CPU with `VulkanPartitioner(operator_blocklist=[...])`, from 1.0 on.
  - do: Ship a `.pte` lowered to XNNPACK too, for devices like this one. The exporter cannot know which GPU will run the model.

sources:
  - https://github.com/pytorch/executorch/blob/v1.4.1/backends/vulkan/runtime/vk_api/Exception.cpp
  - https://github.com/pytorch/executorch/blob/main/.wiki/backends/vulkan/known-issues.md

examples:
  match:
    - text: "Shader nchw_to_buffer_half not compatible with device. Missing support for extension or physical device feature: VK_KHR_16bit_storage"
      says: [VK_KHR_16bit_storage, force_fp16]
  no_match:
    - "Enabled device extensions: VK_KHR_8bit_storage"
