id: vulkan-shader-missing
title: The Vulkan backend lacks a shader that the model needs
kind: limitation
area: backend

patterns:
  - 'Could not find ShaderInfo with name:? [`"'']?(?P<shader>\w+)'
  - 'VK_HAS_OP.*Missing operator: (?P<operator>\w+\.\w+\.\w+)'
  - match: '(?:Missing operator:|Could not find operator with name) (?P<operator>(?:aten|et_vk|quantized_decomposed|llama)\.\w+\.\w+)'
    with: ['(?i)vulkan|vkcompute']
  - 'Could not find ShaderInfo'

let:
  blocked: >-
    "ops.edge." ~ operator if operator
    else "ops.edge.aten.cat.default" if shader is matching "^concat"
    else "ops.edge.aten._to_copy.default, ops.edge.dim_order_ops._to_dim_order_copy.default" if shader is matching "^view_convert"
    else "ops.edge.aten.view_copy.default" if shader is matching "^view_"
    else "ops.edge.aten.permute_copy.default" if shader is matching "^permute_"

placeholders:
  OPERATOR: the operator that the shader is named after, as `to_edge(program).exported_program().graph` spells it, such as `where.self` or `slice_copy.Tensor`

cause: |
  {% if operator %}
  The model hands {{ operator }} to Vulkan, but this runtime's Vulkan backend does not implement it.
  {% else %}
  The model hands an operator to Vulkan with a data type or storage for which this runtime has no shader.
  {% if shader %}The missing variant is {{ shader }}.{% endif %}
  {% endif %}

steps:
  - tried: ['operator_blocklist ?=']
    do: |
      Keep that operator off the GPU{% if report.version is before "1.0.0" %}, which takes 1.0 or later{% endif %}. What runs on the CPU is decided at export, and the runtime cannot fall back by itself:

      ```python
      from executorch.exir.dialects._ops import ops

      blocked = [{{ blocked or "ops.edge.aten.<OPERATOR>" }}]
      partitioner = [VulkanPartitioner(operator_blocklist=blocked), XnnpackPartitioner()]
      ```
  - do: Use the same, newest release for the export and the runtime, since shaders are added often.
  - when: shader is matching "int|bool"
    do: Compute that step in float. Integer and boolean variants are the usual gaps.

sources:
  - https://github.com/pytorch/executorch/blob/v1.4.1/backends/vulkan/runtime/api/ShaderRegistry.cpp
  - https://github.com/pytorch/executorch/blob/v1.4.1/backends/vulkan/partitioner/vulkan_partitioner.py

examples:
  match:
    - text: "libc++abi: terminating due to uncaught exception of type vkcompute::vkapi::Error: (it != listings_.end()) is false! Could not find ShaderInfo with name concat_2_buffer_int32"
      says: [concat_2_buffer_int32, aten.cat.default]
    - text: "F executorch:VulkanBackend.cpp:380] In function build_graph(), assert failed (VK_HAS_OP(op_name)): Missing operator: aten.flip.default"
      says: [ops.edge.aten.flip.default]
  no_match:
    - "Exception raised from wait: (fence_status != VK_ERROR_DEVICE_LOST) is false!"
    - "[method.cpp:726] Missing operator: [0] aten::flip.out"
