id: vulkan-shader-missing
title: The Vulkan backend lacks a shader that the model needs
kind: limitation
area: backend

basis:
  # The report must show the export that is to change, or name the partitioner that it uses.
  certain: blocked and (own_export or (partitions and not foreign_export)) and not blocks

patterns:
  - 'Could not find ShaderInfo with name:? [`"'']?(?P<shader>\w+)'
  - 'VK_HAS_OP.*Missing operator: (?P<operator>\w+\.\w+\.\w+)'
  - match: '(?:Missing operator:|Could not find operator with name) (?P<operator>(?:aten|et_vk|quantized_decomposed|llama)\.\w+\.\w+)'
    with: ['(?i)vulkan|vkcompute']
  - 'Could not find ShaderInfo'

clues:
  blocks: &blocks ['operator_blocklist ?=']
  whole_graph: ['to_backend\([ ]*["'']VulkanBackend']
  partitions: ['VulkanPartitioner']

let:
  blocked: >-
    "ops.edge." ~ operator if operator and operator is not matching "^et_vk"
    else "ops.edge.aten.cat.default" if shader is matching "^concat"
    else "ops.edge.aten._to_copy.default, ops.edge.dim_order_ops._to_dim_order_copy.default" if shader is matching "^view_convert"
    else "ops.edge.aten.view_copy.default" if shader is matching "^view_"
    else "ops.edge.aten.permute_copy.default" if shader is matching "^permute_"
  foreign_export: (owner.export or owner.frame) in ["project", "library"]
  own_export: (owner.export or owner.frame) == "reporter"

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
  - when: whole_graph and operator
    do: |
      Naming the backend hands it every operator unchecked. Lower with its partitioner, which leaves on the CPU what Vulkan lacks:

      ```python
      from executorch.backends.vulkan.partitioner.vulkan_partitioner import VulkanPartitioner

      edge = edge.to_backend(VulkanPartitioner())
      ```
    last: true
  # An `et_vk` operator is the backend's own, so a runtime without it is older than the exporter.
  - when: not foreign_export and operator is not matching "^et_vk"
    tried: *blocks
    do: |
      Keep that operator off the GPU{% if report.version is before "1.0.0" %}, which takes 1.0 or later{% endif %}. What runs on the CPU is decided at export, and the runtime cannot fall back by itself:

      ```python
      from executorch.exir.dialects._ops import ops

      blocked = [{{ blocked or "ops.edge.aten.<OPERATOR>" }}]
      partitioner = [VulkanPartitioner(operator_blocklist=blocked), XnnpackPartitioner()]
      ```
  - do: Use the same, newest release for the export and the runtime, since shaders are added often.
  - when: shader is matching "int|bool" and not foreign_export
    do: Compute that step in float. Integer and boolean variants are the usual gaps.

sources:
  - https://github.com/pytorch/executorch/blob/v1.4.1/backends/vulkan/runtime/api/ShaderRegistry.cpp
  - https://github.com/pytorch/executorch/blob/v1.4.1/backends/vulkan/partitioner/vulkan_partitioner.py

examples:
  match:
    - text: "libc++abi: terminating due to uncaught exception of type vkcompute::vkapi::Error: (it != listings_.end()) is false! Could not find ShaderInfo with name concat_2_buffer_int32"
      basis: likely
      says: [concat_2_buffer_int32, aten.cat.default]
    - text: "F executorch:VulkanBackend.cpp:380] In function build_graph(), assert failed (VK_HAS_OP(op_name)): Missing operator: aten.flip.default"
      says: [ops.edge.aten.flip.default]
    - text: |
        ```python
        edge = to_edge_transform_and_lower(program, partitioner=[VulkanPartitioner()])
        ```
        Could not find ShaderInfo with name permute_buffer_uint8
      basis: certain
      says: [aten.permute_copy.default]
    - text: |
        ```python
        edge = to_edge_transform_and_lower(program, partitioner=[VulkanPartitioner(operator_blocklist=blocked)])
        ```
        Could not find ShaderInfo with name permute_buffer_uint8
      basis: likely
      never: [Keep that operator]
    - text: "```\npython -m examples.models.llama.export_llama --vulkan\nCould not find ShaderInfo with name view_buffer_int64\n```"
      never: [operator_blocklist, Compute that step]
    - text: "The Vulkan model stops with:\nMissing operator: et_vk.linear_q4gsw.default"
      says: [newest release]
      never: [operator_blocklist]
    - text: "```python\nlowered = to_backend(\"VulkanBackend\", program, [])\n```\n```\nassert failed (VK_HAS_OP(op_name)): Missing operator: aten.sort.default\n```"
      basis: certain
      says: ["VulkanPartitioner()"]
      never: ["operator_blocklist"]
  no_match:
    - "Exception raised from wait: (fence_status != VK_ERROR_DEVICE_LOST) is false!"
    - "[method.cpp:726] Missing operator: [0] aten::flip.out"
