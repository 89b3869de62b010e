id: missing-out-variant
title: An operator has no out variant
kind: limitation
area: export
patterns:
  - '(?i)Missing out variants?:? (?:for )?[{`''"]*(?P<operator>\w+::\w+)'
  - 'SchemaKind\.out variant of operator (?P<operator>\w+::\w+)'
  - '(?i)\bmissing out[-\s]var(?:iant)?s?\b'
  - 'to its out variant with error'
  - match: '(?i)(?P<operator>\w+::\w+)[`''"]? (?:has no|lacks an?|does(?: not|n''t) have an?) out[-\s]variant'
    with: &at_the_last_step ['to_executorch']
  - match: '(?i)(?:has no|have no|lacks an?|do(?:es)?(?: not|n''t) have(?: an?)?) out[-\s]variants?\b'
    with: *at_the_last_step
  # A traceback that was cut before its last line.
  - 'in call raise RuntimeError\(f"Missing out'
details:
  - '''(?P<operator>\w+::\w+)''[,}]'
derive:
  operators: (every.operator or []) | join(" ")
cause: |
  `to_executorch` needs an out variant of every operator that no backend took, and found none.
  {% if every.operator %}Missing: {% for name in every.operator[:6] %}{{ name }}{% if not loop.last %}, {% endif %}{% endfor %}{% if every.operator[6:] %} and more{% endif %}.{% endif %}
fix: |
  {% if operators is matching "torchao::|quant::\\w+_affine" %}
  the backend left these quantization steps behind. If they belong to a quantized embedding, fuse them (0.7 and later):

  ```python
  from executorch.exir import ExecutorchBackendConfig

  config = ExecutorchBackendConfig(do_quant_fusion_and_const_prop=True)
  program = edge.to_executorch(config)
  ```

  If they belong to linear layers, lower with `to_edge_transform_and_lower` and `XnnpackPartitioner()`, from a float32 model.
  {% elif operators is matching "quantized_decomposed::" %}
  {% if operators is matching "per_token|per_channel_group" %}
  per-token and groupwise quantization (`8da4w`) is meant for XNNPACK. Export in float32 with `XnnpackPartitioner()` (for Llama, `-X -d fp32`), or use your backend's own quantizer. To try it with no backend,
  {% else %}
  lower with the partitioner of the backend that you quantized for. To run these operators with no backend,
  {% endif %}
  register their out variants before `to_executorch()`:

  ```python
  import executorch.extension.pybindings.portable_lib
  import executorch.kernels.quantized
  ```

  The app must then link the quantized kernels (`-DEXECUTORCH_BUILD_KERNELS_QUANTIZED=ON`, target `quantized_ops_lib`).
  {% elif operators is matching "llama::" %}
  load the LLM operators before you export:

  ```python
  from executorch.extension.llm.custom_ops import {% if report.version is before "0.5.0" %}sdpa_with_kv_cache{% else %}custom_ops{% endif %}

  ```
  {% elif operator is matching "^aten::" %}
  this operator should have been broken down before that step. Try the torch version that your ExecuTorch release pins, and remove `_check_ir_validity=False` if you set it, so that `to_edge` reports it earlier. If it stays, rewrite that step with other operators.
  {% elif not operators %}
  it depends on the operators, which the error's last line names. Most often they are `quantized_decomposed::` ones that the backend left behind: lower with the partitioner that you quantized for, or `import executorch.kernels.quantized` before `to_executorch()`. A custom operator needs an `.out` overload of its own.
  {% else %}
  a custom operator needs an `.out` overload, and a kernel for it in the app. Build the kernel as a library, register it with `EXECUTORCH_LIBRARY`, and load that before `to_executorch()`:

  ```python
  torch.ops.load_library("path/to/libmy_ops_aot.so")
  ```

  If the operator is from another package, such as torchvision, the quickest way is to move that step out of the model.
  {% endif %}
more: |
  The runtime plans all memory ahead, so each kernel writes into a tensor that it is given: that form is the out variant.
  {% if operators is matching "quantized_decomposed::" %}

  `executorch.kernels.quantized` (0.4 and later) covers `quantize_per_tensor` and the other operators in `kernels/quantized/quantized.yaml`. It raises nothing when its library is absent, so if the error stays, check that the installed package holds a `quantized_ops_aot_lib` file.
  {% endif %}
sources:
  - https://github.com/pytorch/executorch/blob/v1.4.1/docs/source/using-executorch-faqs.md
  - https://github.com/pytorch/executorch/blob/v1.4.1/kernels/quantized/__init__.py
examples:
  match:
    - text: "RuntimeError: Missing out variants: {'quantized_decomposed::quantize_per_channel', 'quantized_decomposed::choose_qparams'}"
      says: ["quantize_per_channel", "choose_qparams", "import executorch.kernels.quantized"]
    - text: "RuntimeError: Missing out variants: {'torchao::choose_qparams_affine'}"
      says: ["do_quant_fusion_and_const_prop"]
    - text: "RuntimeError: Missing out variants: {'torchvision::roi_align'}"
      says: ["torchvision::roi_align", "load_library"]
    - text: "RuntimeError: Missing out variants: {'llama::custom_sdpa'}"
      says: ["import custom_ops"]
    - text: "with error: 'SchemaKind.out variant of operator aten::detach can't be found."
      facts: {operator: "aten::detach"}
    - text: "to_executorch stops on a missing out variant"
      says: ["depends on the operators"]
    - text: "to_executorch refuses, since `audio::resample` has no out variant"
      facts: {operator: "audio::resample"}
    - text: "  File \"executorch/exir/passes/__init__.py\", line 420, in call\n    raise RuntimeError(f\"Missing out variants: {missing_out_vars}\")"
  no_match:
    - '    raise RuntimeError(f"Missing out variants: {missing_out_vars}")'
    - "How do I write the out variant of my operator?"
