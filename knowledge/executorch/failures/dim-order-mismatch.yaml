id: dim-order-mismatch
title: Channels-last and contiguous tensors meet at run time
kind: limitation
area: runtime
drilled: true
statuses: [0x12]
basis:
  # Export and the kernels have often disagreed on a layout by themselves, so the input must be to
  # blame.
  certain: >-
    (variant == "view" and owner.call not in ["project", "library"]) or (owner.call == "reporter"
    and permutes_a_photo) or (variant == "cortex-m" and owner.export == "reporter" and not
    asks_for_channels_last)

patterns:
  - match: '(?P<operator>quantized_\w+): (?:input|output|tensors) must (?:be|have|use) channels_last'
    facts: {variant: cortex-m}
  - 'tensors have different dim orders'
  - 'Check failed \((?:\w+::)*(?:all_contiguous \|\| all_channels_last|tensors_have_same_dim_order|tensor_is_(?:default|channels_last|default_or_channels_last)_dim_order)'
  - 'Expected tensor to have (?:default|channels last|default or channels last) dim order'
  - match: 'Expecting default dim_order but got a non default dim_order'
    facts: {delegate: XNNPACK}
  - match: 'Input (?P<input>\d+)[ ]*for method \w+ (?:is not contiguous|should be contiguous or channels-last)'
    facts: {variant: view}
  - match: 'Input tensor must have contiguous or channels last memory format|aten_bridge\.cpp:\d+\].*Input tensor must be contiguous'
    facts: {variant: view}
  - match: 'Input (?P<input>\d+) of method \S+ ExecuTorch inputs (?:must have a dense, non-overlapping layout|require non-negative)'
    facts: {variant: view}
  # Before 1.6 the Python bindings take a channels-last input for a contiguous export, and say nothing.
  - symptom: wrong-output
    match: '\.(?:permute|transpose)\(\(?(?:2,[ ]?0,[ ]?1|0,[ ]?3,[ ]?1,[ ]?2)\)'
    with: ['\.(?:execute|forward|run_method)\(']
    unless: ['(?i)contiguous|channels_last']
    when: report.setting not in ["android-app", "ios-app", "wrapper", "cpp"] and report.version is not since "1.6.0"
    facts: {variant: image}

details:
  - 'KernelCall failed at instruction \S+ in operator (?P<operator>\w+::\w+(?:\.\w+)?)'

clues:
  of_weights: ['Check failed \(\w+_dim_order\((?:weight|bias)\)']
  of_no_known_order: ['Check failed \(tensor_is_default_or_channels_last_dim_order\((?:weight|bias)\)']
  asks_for_channels_last: ['channels_last\)|memory_format|(?i:\bNHWC\b)']
  photo: ['from_numpy\(|\bcv2\.|Image\.open\(|imread\(']
  permutes: ['\.(?:permute|transpose)\(\(?(?:2,[ ]?0,[ ]?1|0,[ ]?3,[ ]?1,[ ]?2)\)']
  made_contiguous: ['\.contiguous\(\)']
  converts_the_input: ['(?:rand\w*|ones|zeros)\([^)]*\)\.(?:to|contiguous)\(memory_format=torch\.channels_last']
  converts_the_model: ['(?i:\b(?:model|net|m)\b)[^\n]*\.to\(memory_format=torch\.channels_last']
  mixes_operands: ['tensors_have_same_dim_order\(a, b']

let:
  permutes_a_photo: photo and permutes and not (made_contiguous or asks_for_channels_last)

# The exporter lays the weights out, unless the script does, and a script asks only for known orders.
project_fault: of_no_known_order or (of_weights and not asks_for_channels_last)

cause: |
  {% if variant == "image" %}
  The image is probably read in the wrong order.
  {% else %}
  A tensor's memory layout (its dim order) is not the one that {% if delegate %}XNNPACK{% elif variant == "view" %}the runtime{% else %}a kernel{% endif %} needs.
  {% endif %}
  {% if variant == "image" %}
  Moving its channels to the front leaves the pixels where they were in memory, and the runtime reads them as the export's example was laid out.
  {% elif variant == "view" %}
  {% if input %}Input {{ input }}{% else %}An input{% endif %} probably comes from a slice, `transpose`, `permute` or `expand`.
  {% elif variant == "cortex-m" %}
  The Cortex-M kernel {{ operator }} works only on channels-last tensors.
  {% elif delegate %}
  Before 0.7.0 this backend takes only contiguous inputs.
  {% else %}
  {% if operator %}{{ operator }}{% else %}The kernel{% endif %} does not convert between channels-last and contiguous tensors.
  {% endif %}

steps:
  - when: variant in ["view", "image"] or (permutes_a_photo and variant != "cortex-m")
    do: |
      {% if permutes_a_photo and not variant %}`permute` leaves the image channels-last in memory. {% endif %}Make the inputs contiguous before the call:

      ```python
      inputs = [x.contiguous() for x in inputs]
      ```
    last: true
  - when: variant == "cortex-m"
    tried: ['memory_format=torch\.channels_last']
    do: Make the example input channels-last before you export and quantize, with `.to(memory_format=torch.channels_last)`, and fill the input on the device in that order too (NHWC).
  - when: variant == "cortex-m"
    do: Look for a `contiguous()` or a reshape in the model before that layer, which undoes channels-last.
    last: true
  - when: owner.export in ["project", "library"]
    do: Export with {% if report.exporter is since "1.4.0" %}the newest release{% else %}1.4.0 or later, which inserts the conversion for the portable kernels that it knows to need one{% endif %}. If the model and its inputs are that exporter's own, the layout is for a maintainer to mend.
    last: true
  - when: mixes_operands and converts_the_input and not converts_the_model
    do: The example input is channels-last, and the operator's other tensor is not. Convert the model's own tensors too, with `model.to(memory_format=torch.channels_last)`, before you export.
  - do: |
      Export with contiguous weights and example inputs, and pass contiguous inputs in the app. An image that was permuted from height, width, channels is channels-last without your asking.

      ```python
      model = model.to(memory_format=torch.contiguous_format)
      example_inputs = tuple(x.contiguous() for x in example_inputs)
      ```
  - when: not delegate and report.exporter is not since "1.4.0"
    do: To keep channels-last, export with 1.4.0 or later, which inserts the conversion for the portable kernels that it knows to need one.
  - do: If the model permutes or changes the memory format itself, call `.contiguous()` after that step.

sources:
  - https://github.com/pytorch/executorch/blob/v1.4.1/runtime/core/exec_aten/util/tensor_util_portable.cpp
  - https://github.com/pytorch/executorch/blob/v1.4.1/exir/passes/legalize_portable_dim_order_pass.py
  - https://github.com/pytorch/executorch/blob/v1.4.1/extension/pybindings/pybindings.cpp#L790-L800
  - https://github.com/pytorch/executorch/blob/v1.4.1/backends/cortex_m/ops/op_quantized_conv2d.cpp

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
    - text: "RuntimeError: Input 1 for method forward should be contiguous or channels-last."
      facts: {input: 1}
      says: [x.contiguous()]
    - "RuntimeError: Input 0for method forward is not contiguous."
    - text: "E [executorch:op_quantized_conv2d.cpp:52] quantized_conv2d_out: input must have channels_last dim_order (NHWC)"
      says: [quantized_conv2d_out, torch.channels_last]
    - "[op_copy.cpp:40] Check failed (executorch::runtime::tensors_have_same_dim_order(in, out)):"
    - "ValueError: Input 0 of method 'forward': ExecuTorch inputs must have a dense, non-overlapping layout"
    - "RuntimeError: Input tensor must have contiguous or channels last memory format"
    - text: "The .pte gives wrong predictions for a photo.\n```\nx = torch.from_numpy(photo).permute(2, 0, 1)[None]\nmethod.execute([x])\n```"
      says: [x.contiguous()]
    - text: "[kernel_ops_util.cpp:386] Check failed (tensor_is_default_or_channels_last_dim_order(weight)):"
      says: [bug in ExecuTorch itself]
    - text: |
        ```
        x = torch.from_numpy(frame).permute(2, 0, 1)[None]
        method.execute([x])
        ```
        [op_sub.cpp:43] Check failed (tensors_have_same_dim_order(a, b, out)):
      basis: certain
      says: ["x.contiguous()"]
      never: [Export with]
    - text: |
        ```
        $ python -m examples.xnnpack.aot_compiler --model_name mv2
        [op_sub.cpp:43] Check failed (tensors_have_same_dim_order(a, b, out)):
        ```
      basis: likely
      says: ["1.4.0 or later"]
      never: [example_inputs]
    - text: |
        ```
        x = x.to(memory_format=torch.channels_last)
        ```
        quantized_conv2d_out: input must have channels_last dim_order (NHWC)
      basis: likely
      says: [undoes channels-last]
      never: [Make the example input]
    - text: "```python\nx = torch.ones(1, 3, 8, 8).to(memory_format=torch.channels_last)\n```\n```\n[op_mul.cpp:40] Check failed (tensors_have_same_dim_order(a, b, out)):\n```"
      says: ["model's own tensors"]
  no_match:
    - "The .pte gives wrong predictions.\n```\nx = photo.permute(2, 0, 1).contiguous()\nmethod.execute([x])\n```"
    - "Which backends understand dim order and channels_last?"
    - "ET_KERNEL_CHECK(ctx, tensors_have_same_dim_order(in, out), InvalidArgument, out);"
    - "RuntimeError: view size is not compatible with input tensor's size and stride"
    - "quantized_conv2d_out: weight must be int8"
