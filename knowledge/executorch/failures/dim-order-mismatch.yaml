id: dim-order-mismatch
title: Channels-last and contiguous tensors meet at run time
kind: limitation
area: runtime
statuses: [0x12]

patterns:
  - 'tensors have different dim orders'
  - 'Check failed \((?:all_contiguous \|\| all_channels_last|tensors_have_same_dim_order|tensor_is_(?:default|channels_last|default_or_channels_last)_dim_order)'
  - 'Expected tensor to have (?:default|channels last|default or channels last) dim order'
  - match: 'Expecting default dim_order but got a non default dim_order'
    facts: {delegate: XNNPACK}

details:
  - 'KernelCall failed at instruction \S+ in operator (?P<operator>\w+::\w+(?:\.\w+)?)'

cause: |
  A tensor's memory layout (its dim order) is not the one that {% if delegate %}XNNPACK{% else %}a kernel{% endif %} needs.
  {% if delegate %}
  Before 0.7.0 this backend takes only contiguous inputs.
  {% else %}
  {% if operator %}{{ operator }}{% else %}The kernel{% endif %} does not convert between channels-last and contiguous tensors.
  {% endif %}

fix: |
  export with contiguous weights and example inputs, and pass contiguous inputs in the app:

  ```python
  model = model.to(memory_format=torch.contiguous_format)
  example_inputs = tuple(x.contiguous() for x in example_inputs)
  ```

  An image that was permuted from height, width, channels is channels-last without your asking. If the model permutes or changes the memory format itself, try `.contiguous()` after that step.
  {% if not delegate and report.exporter is not since "1.4.0" %}
  To keep channels-last, try exporting with 1.4.0 or later, which inserts the conversion for the portable kernels that it knows to need one.
  {% endif %}

sources:
  - https://github.com/pytorch/executorch/blob/v1.4.1/runtime/core/exec_aten/util/tensor_util_portable.cpp
  - https://github.com/pytorch/executorch/blob/v1.4.1/exir/passes/legalize_portable_dim_order_pass.py

examples:
  match:
    - text: |
        [tensor_util_portable.cpp:130] Check failed (all_contiguous || all_channels_last): 3 input tensors have different dim orders
        [method.cpp:1376] KernelCall failed at instruction 0:7 in operator aten::add.out: 0x12
      facts: {operator: "aten::add.out"}
      says: [contiguous_format, 1.4.0]
    - "E executorch:op_cat.cpp:33] Check failed (tensor_is_default_dim_order(in)):"
    - "Expected tensor to have default or channels last dim order, but got"
    - text: "Expecting default dim_order but got a non default dim_order tensor for external input 0"
      says: [XNNPACK]
  no_match:
    - "Which backends understand dim order and channels_last?"
    - "ET_KERNEL_CHECK(ctx, tensors_have_same_dim_order(in, out), InvalidArgument, out);"
