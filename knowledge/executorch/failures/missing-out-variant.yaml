id: missing-out-variant
title: An operator has no out variant
kind: limitation
area: export
drilled: true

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

clues:
  embedding: ['(?i)embedding']
  for_xnnpack: ['XNNPACKQuantizer']
  partitions: ['\wPartitioner\(']
  fuses: ['do_quant_fusion_and_const_prop=True']
  loads_quantized: ['import executorch\.kernels\.quantized']
  llm_exporter: ['\bexport_(?P<value>llama|llm)\b']
  asks_for_xnnpack: [&with_xnnpack '\s-X\s|--xnnpack\b|xnnpack\.enabled=[Tt]rue']
  asks_for_8da4w: ['(?:-qmode|--quantization_mode|\.qmode)[ =]\W?8da4w']
  arm_compiler: ['\baot_arm_compiler\b']
  gives_a_library: ['--so_library|\s-s\s']

let:
  affine: operators is matching "torchao::|quant::\\w+_affine"
  their_script: owner.export in ("project", "library") or owner.frame == "project"
  grouped: affine or operators is matching "per_channel_group|per_token"
  quantized: affine or operators is matching "quantized_decomposed::"
  # The namespaces of torch, and of ExecuTorch's own passes and backends.
  custom: >-
    operator and operator is not matching
    "^(?:aten|prims?|quant\\w*|torchao|llama|dim_order_ops|executorch\\w*|cortex_m|cadence|et_\\w+|tosa|qti_aisw|qnn\\w*|xnnpack|coreml|mps|metal|triton|backend)::"
  lacks_xnnpack: their_script and llm_exporter and grouped and not embedding
  needs_the_library: arm_compiler and quantized and not gives_a_library and report.version is not since "1.0.0"

basis:
  # A partitioner or a pass of ExecuTorch can leave an operator behind that it should have taken.
  certain: >-
    (needs_the_library or (lacks_xnnpack and asks_for_8da4w and not asks_for_xnnpack)) if
    their_script else owner.export == "reporter" and (custom or operator is matching "^llama::" or
    (quantized and not (grouped or loads_quantized or fuses or (partitions and for_xnnpack))))

cause: |
  `to_executorch` needs an out variant of every operator that no backend took, and found none.
  {% if every.operator %}Missing: {% for name in every.operator[:6] %}{{ name }}{% if not loop.last %}, {% endif %}{% endfor %}{% if every.operator[6:] %} and more{% endif %}.{% endif %}

steps:
  - when: lacks_xnnpack
    tried: [*with_xnnpack]
    do: This kind of quantization is meant for XNNPACK. Export with {% if llm_exporter == "llm" %}`backend.xnnpack.enabled=True model.dtype_override=fp32`{% else %}`-X -d fp32`{% endif %}, or, for another backend, choose a quantization that is made for it.
  - when: needs_the_library
    do: Build the quantized kernels' library for export (`-DEXECUTORCH_BUILD_KERNELS_QUANTIZED_AOT=ON`, target `quantized_ops_aot_lib`), and pass its path as `--so_library`. It registers the out variants for the steps that stay outside the NPU.
  - when: their_script
    do: The script that you ran should leave no such operator. Take it from the same release as the installed package, with the torch and torchao that this release pins. If you have done so, the script is at fault, which is for a maintainer to mend.
    last: true
  - when: affine and embedding and report.version is not before "0.7.0"
    tried: ['do_quant_fusion_and_const_prop=True']
    do: |
      Fuse the steps of the quantized embedding into one operator, which the app finds in the quantized kernels:

      ```python
      from executorch.exir import ExecutorchBackendConfig

      executorch_program = edge.to_executorch(ExecutorchBackendConfig(do_quant_fusion_and_const_prop=True))
      ```
  - when: report.platform != "embedded" and (grouped or (for_xnnpack and quantized and report.version is not before "0.4.0"))
    tried: ['Xnnpack\w*Partitioner\(|\s-X\s|--xnnpack\b|(?i:(?:cannot|can''t|no) (?:\w+ )?XNNPACK)']
    do: |
      This kind of quantization is meant for a backend to take. Lower a float32 model to XNNPACK (for Llama, `-X -d fp32`):

      ```python
      from executorch.backends.xnnpack.partition.xnnpack_partitioner import XnnpackPartitioner
      from executorch.exir import to_edge_transform_and_lower

      edge = to_edge_transform_and_lower(program, partitioner=[XnnpackPartitioner()])
      ```
  - when: affine or operators is matching "per_channel_group"
    do: 'Quantize only the layers that your backend accepts, with its own quantizer. With no backend, use per-tensor or per-channel 8-bit quantization: the quantized kernels cover that.'
    last: true
  - when: operators is matching "quantized_decomposed::" and report.version is not before "0.4.0"
    tried: ['import executorch\.kernels\.quantized']
    do: |
      Register their out variants before `to_executorch()`. The app must then link the quantized kernels (`-DEXECUTORCH_BUILD_KERNELS_QUANTIZED=ON`, target `quantized_ops_lib`).

      ```python
      import executorch.extension.pybindings.portable_lib
      import executorch.kernels.quantized
      ```
  - when: operators is matching "quantized_decomposed::"
    do: A backend should take these operators, so lower with the partitioner of the backend that you quantized for. Those that remain belong to layers that it does not support; leave those unquantized.
    last: true
  - when: operators is matching "llama::"
    do: Load the LLM operators before you export, with `from executorch.extension.llm.custom_ops import {% if report.version is before "0.5.0" %}sdpa_with_kv_cache{% else %}custom_ops{% endif %}`.
    last: true
  - when: operator is matching "^aten::"
    do: This operator should have been broken down before that step. Use the torch version that your ExecuTorch release pins, or rewrite that step with other operators.
    last: true
  - when: not operators
    do: What to do depends on the operators, which the error's last line names. Most often they are `quantized_decomposed::` ones that the backend left behind, and then `import executorch.kernels.quantized` before `to_executorch()` helps. A custom operator needs an `.out` overload of its own.
    last: true
  - when: operator is matching "^torch(vision|audio)::"
    do: ExecuTorch has no kernels for that package's operators. End the exported model before that step, and do it in the app.
  - when: not custom
    do: One of ExecuTorch's backends added this operator, and should have taken it or registered its out variant. Lower with the partitioner and the passes that its tutorial gives for your release.
    last: true
  - do: A custom operator needs an `.out` overload that torch knows before `to_executorch()`. Define one with `torch.library`, in the form `name.out(Tensor x, *, Tensor(a!) out) -> Tensor(a!)`, or load a library that does, with `torch.ops.load_library`. In the app, register its kernel with `EXECUTORCH_LIBRARY`.

more: |
  The runtime plans all memory ahead, so each kernel writes into a tensor that it is given: that form is the out variant.
  {% if operators is matching "quantized_decomposed::" %}
  `executorch.kernels.quantized` has it for `quantize_per_tensor`, and for the per-channel and per-token operators.
  {% endif %}

sources:
  - https://github.com/pytorch/executorch/blob/v1.4.1/docs/source/using-executorch-faqs.md
  - https://github.com/pytorch/executorch/blob/v1.4.1/kernels/quantized/__init__.py

examples:
  match:
    - text: "RuntimeError: Missing out variants: {'quantized_decomposed::quantize_per_channel', 'quantized_decomposed::choose_qparams'}"
      says: ["quantize_per_channel", "choose_qparams", "import executorch.kernels.quantized"]
    - text: "With a 4-bit embedding:\nRuntimeError: Missing out variants: {'torchao::choose_qparams_affine'}"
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
    - "RuntimeError: Failed to convert aten.foo.default to its out variant with error: none found"
    - "to_executorch stops because some of my operators have no out variants"
    - text: "RuntimeError: Missing out variants: {'quantized_decomposed::dequantize_per_channel_group'}"
      never: [import executorch.kernels.quantized]
    - text: "```\nquantizer = XNNPACKQuantizer()\nto_edge(program).to_executorch()\n```\nRuntimeError: Missing out variants: {'quantized_decomposed::quantize_per_tensor'}"
      says: ["XnnpackPartitioner()"]
      basis: certain
    - text: |
        ```
        import executorch.kernels.quantized
        quantizer = XNNPACKQuantizer()
        edge = to_edge_transform_and_lower(ep, partitioner=[XnnpackPartitioner()])
        ```
        RuntimeError: Missing out variants: {'quantized_decomposed::quantize_per_tensor'}
      says: [leave those unquantized]
      basis: likely
    - text: |
        With a 4-bit embedding:
        ```
        edge.to_executorch(ExecutorchBackendConfig(do_quant_fusion_and_const_prop=True))
        ```
        RuntimeError: Missing out variants: {'torchao::dequantize_affine'}
      never: [Fuse the steps]
      basis: likely
    - text: "$ python -m examples.models.llama.export_llama -qmode 8da4w\nRuntimeError: Missing out variants: {'torchao::dequantize_affine'}"
      says: [-X -d fp32]
      never: [XnnpackPartitioner]
      basis: certain
    - text: "$ python -m examples.models.llama.export_llama -X -qmode 8da4w\nRuntimeError: Missing out variants: {'torchao::dequantize_affine'}"
      never: [-X -d fp32]
      basis: likely
    - text: "RuntimeError: Missing out variants: {'cortex_m::quantized_add'}"
      never: [EXECUTORCH_LIBRARY]
      basis: likely
    - text: "python -m examples.arm.aot_arm_compiler -m mv2 --delegate --quantize\nRuntimeError: Missing out variants: {'quantized_decomposed::quantize_per_tensor'}"
      basis: certain
      says: ["--so_library"]
  no_match:
    - '    raise RuntimeError(f"Missing out variants: {missing_out_vars}")'
    - "How do I write the out variant of my operator?"
