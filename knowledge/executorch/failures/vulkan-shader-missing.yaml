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
cause: |
  {% if operator %}
  The model hands {{ operator }} to Vulkan, but this runtime's Vulkan backend does not implement it.
  {% else %}
  The model hands an operator to Vulkan with a data type or storage for which this runtime has no shader.
  {% if shader %}The missing variant is {{ shader }}.{% endif %}
  {% endif %}
fix: |
  use the same, newest release for the export and the runtime, since shaders are added often. If it is still missing, keep that operator off the GPU{% if report.version is before "1.0.0" %}, which takes 1.0 or later{% endif %}:

  ```python
  from executorch.exir.dialects._ops import ops

  {% if operator %}
  blocked = [ops.edge.{{ operator }}]
  {% elif shader is defined and shader is matching "^concat" %}
  blocked = [ops.edge.aten.cat.default]
  {% elif shader is defined and shader is matching "^view_convert" %}
  blocked = [ops.edge.aten._to_copy.default, ops.edge.dim_order_ops._to_dim_order_copy.default]
  {% else %}
  blocked = [ops.edge.aten.NAME.default]  # the operator that the shader is named after
  {% endif %}
  partitioner = [VulkanPartitioner(operator_blocklist=blocked), XnnpackPartitioner()]
  ```
more: |
  What falls back to the CPU is decided at export; once an operator is delegated, the runtime cannot take it back. A shader's name ends in its storage and data type. Integer and boolean variants are the usual gaps, so computing that step in float may avoid it too.

  If even basic shaders are missing, the linker dropped their registration: link `vulkan_backend` with `--whole-archive`.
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
