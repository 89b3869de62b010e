id: removed-python-api
title: The script uses a Python name that moved or is gone
kind: usage
area: export
remedy: update-api
outranks: [torch-version-mismatch]
patterns:
  - match: '(?:cannot import name|has no attribute) [`''"]?(?P<name>capture_pre_autograd_graph|dynamic_dim|constrain_as_(?:size|value)|XNNPACKQuantizer|get_symmetric_quantization_config|int8_dynamic_activation_int4_weight|to_edge_with_preserved_ops|ArmCompileSpecBuilder)\b'
  # In an old torch these two are absent because they came later.
  - match: '(?:cannot import name|has no attribute) [`''"]?(?P<name>export_for_training)\b'
    when: report.torch is not before "2.5.0"
  - match: 'No module named [`''"]?(?P<name>torch\.ao\.quantization\.(?:quantize_pt2e|quantizer|pt2e))'
    when: report.torch is not before "2.1.0"
  - 'No module named [`''"]?(?:executorch\.)?(?P<name>examples\.models\.llama2|extension\.llm\.tokenizer|extension\.llm\.custom_ops\.sdpa_with_kv_cache|examples\.portable\.utils|backends\.arm\.(?:arm_backend|(?:arm|ethosu|tosa)_partitioner))\b'
  - 'No module named [`''"]?(?P<name>executorch\.(?:sdk|bundled_program|backends\.qualcomm\.passes))\b'
  - match: 'cannot import name [`''"](?P<name>\w+)[`''"] from [`''"](?P<module>executorch\.[\w.]+)'
    when: line is not matching "unknown location|pybindings|qualcomm\\.python"
  - 'module ''(?P<module>executorch\.(?:exir|devtools|runtime))'' has no attribute ''(?P<name>\w+)'''
  - '(?P<name>capture_pre_autograd_graph|export_for_training)(?:\(\))?`? (?:was |is |has been )?(?:removed|gone|no longer (?:exists|available)|does(?: not|n''t) exist|not found)'
  # A newer script on an older package: these came with 0.4 and 0.6.
  - 'No module named [`''"](?P<name>executorch\.(?:devtools|backends\.xnnpack\.quantizer))[`''"]'
  - '(?P<module>ExecutorchBackendConfig|EdgeCompileConfig|CaptureConfig|to_edge\w*)(?:\.__init__)?\(\) got an unexpected keyword argument ''(?P<name>\w+)'''
  - match: "'str' object is not callable"
    with: ['MemoryPlanningPass\((?:memory_planning_algo=)?["''](?P<name>greedy)']
cause: |
  The script uses a name that the installed packages do not have: it was written for another release.
  {% if name %}The name is {{ name }}{% if module %}, from {{ module }}{% endif %}.{% endif %}
fix: |
  {% if name in ("capture_pre_autograd_graph", "export_for_training") %}
  `torch.export.export` has replaced it:

  ```python
  program = torch.export.export(model.eval(), example_inputs)
  captured = program.module()  # only if you quantize next
  ```

  If the failing import is inside ExecuTorch or another package, upgrade that package, or install the torch that it pins.
  {% elif name == "dynamic_dim" %}
  declare the dimension with `Dim`, and use the same one for inputs that share it:

  ```python
  batch = torch.export.Dim("batch", max=16)
  program = torch.export.export(model, (x,), dynamic_shapes=({0: batch},))
  ```
  {% elif name is matching "^XNNPACKQuantizer|^get_symmetric|^torch\\.ao" %}
  import the quantizer from where it is now:

  ```python
  {% if report.version is before "0.6.0" or report.torch is before "2.7.0" %}
  from torch.ao.quantization.quantizer.xnnpack_quantizer import (
  {% else %}
  from torchao.quantization.pt2e.quantize_pt2e import convert_pt2e, prepare_pt2e
  from executorch.backends.xnnpack.quantizer.xnnpack_quantizer import (
  {% endif %}
      XNNPACKQuantizer,
      get_symmetric_quantization_config,
  )
  ```

  The quantizer is in `executorch.backends.xnnpack.quantizer` from 0.6 on, and goes with torchao's `prepare_pt2e` from 0.7 on.
  {% elif name is matching "^constrain_as" %}
  state the range with `torch._check(n >= 0)` and `torch._check(n <= limit)`.
  {% elif name == "greedy" %}
  `MemoryPlanningPass` now takes a function, not its name. Leave the argument out: greedy planning is the default.
  {% elif name == "int8_dynamic_activation_int4_weight" %}
  torchao now takes config objects: try `quantize_` with `Int8DynamicActivationIntxWeightConfig` from `torchao.quantization`.
  {% elif name == "to_edge_with_preserved_ops" %}
  from 1.0 on, pass `EdgeCompileConfig(preserve_ops=[...])` to `to_edge`.
  {% elif name == "executorch.sdk" %}
  it has been `executorch.devtools` since 0.4.
  {% elif name == "examples.models.llama2" %}
  the folder has been `examples/models/llama` since 0.5: run `python -m executorch.examples.models.llama.export_llama`.
  {% elif name == "extension.llm.tokenizer" %}
  the tokenizers are now the package `pytorch-tokenizers`, and the converter is `python -m pytorch_tokenizers.tools.llama2c.convert`.
  {% elif name is matching "sdpa_with_kv_cache$" %}
  from 0.5 on, use `from executorch.extension.llm.custom_ops import custom_ops`.
  {% elif name == "examples.portable.utils" %}
  it has been `executorch.extension.export_util.utils` since 0.4.
  {% elif name is matching "^backends\\.arm|^ArmCompileSpec" %}
  from 1.0 on, import `EthosUCompileSpec` and `EthosUPartitioner` from `executorch.backends.arm.ethosu`.
  {% else %}
  take the script and the package from the same release. `pip show executorch` names yours; use the examples and docs of that tag, or upgrade. After a `git pull`, install again.
  {% endif %}
sources:
  - https://github.com/pytorch/executorch/blob/v1.4.1/backends/xnnpack/quantizer/xnnpack_quantizer.py
  - https://github.com/pytorch/executorch/blob/v1.4.1/backends/arm/ethosu/__init__.py
examples:
  match:
    - text: "AttributeError: module 'torch._export' has no attribute 'capture_pre_autograd_graph'"
      says: ["torch.export.export"]
    - text: "ImportError: cannot import name 'export_for_training' from 'torch.export'"
    - text: "ModuleNotFoundError: No module named 'torch.ao.quantization.quantize_pt2e'"
      says: ["torchao.quantization.pt2e.quantize_pt2e"]
    - text: "/usr/bin/python3: No module named examples.models.llama2.export_llama"
      says: ["examples/models/llama"]
    - text: "ModuleNotFoundError: No module named 'executorch.sdk'"
      says: ["executorch.devtools"]
    - text: "ImportError: cannot import name 'old_helper' from 'executorch.exir.passes'"
      facts: {name: old_helper, module: executorch.exir.passes}
    - text: "TypeError: ExecutorchBackendConfig.__init__() got an unexpected keyword argument 'extract_constant_segment'"
      facts: {name: extract_constant_segment}
    - text: "ModuleNotFoundError: No module named 'executorch.backends.xnnpack.quantizer'"
      says: ["same release"]
    - text: "ImportError: cannot import name 'constrain_as_value' from 'torch.export'"
      says: ["torch._check"]
    - text: "plan = MemoryPlanningPass('greedy')\nTypeError: 'str' object is not callable"
      says: ["takes a function"]
  no_match:
    - "from torch._export import capture_pre_autograd_graph"
    - "PyTorch version: 2.4.0\nImportError: cannot import name 'export_for_training' from 'torch.export'"
