id: cortex-m-needs-channels-last
title: A Cortex-M kernel needs a channels-last export
kind: usage
area: backend
outranks: [dim-order-mismatch]
patterns:
  - '(?P<kernel_name>quantized_\w+): (?:input|output|tensors) must (?:be|have|use) channels_last'
cause: |
  The Cortex-M kernels work only on channels-last tensors, and {% if kernel_name %}{{ kernel_name }}{% else %}one of them{% endif %} got another layout.
fix: |
  make the example input channels-last before you export and quantize:

  ```python
  example_input = example_input.to(memory_format=torch.channels_last)
  program = torch.export.export(model.eval(), (example_input,))
  ```

  Then fill the input on the device in that order too (NHWC). If the error stays, look for a `contiguous()` or a reshape in the model before that layer.
sources:
  - https://github.com/pytorch/executorch/blob/v1.4.1/backends/cortex_m/ops/op_quantized_conv2d.cpp
  - https://github.com/pytorch/executorch/blob/v1.4.1/docs/source/backends/arm-cortex-m/arm-cortex-m-overview.md
examples:
  match:
    - text: "E [executorch:op_quantized_conv2d.cpp:52] quantized_conv2d_out: input must have channels_last dim_order (NHWC)"
      facts: {kernel_name: quantized_conv2d_out}
    - "quantized_avg_pool2d_out: tensors must use channels_last dimension order"
  no_match:
    - "quantized_conv2d_out: weight must be int8"
