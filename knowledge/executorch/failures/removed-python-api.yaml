id: removed-python-api
title: The script uses a Python name that moved or is gone
kind: usage
area: export
drilled: true
outranks: [torch-version-mismatch]
remedy: update-api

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
  - match: 'No module named [`''"](?P<name>executorch\.backends\.apple\.mps)[`''"]'
    when: report.version is since "1.5.0"
  # From 0.7 the quantizers are built on torchao's classes, which torch's own copy refuses.
  - match: 'File "\S*(?:torch[/\\]ao[/\\]quantization[/\\]pt2e[/\\]prepare)\.py"|\bin _create_obs_or_fq_from_qspec\b'
    with: ['from executorch\.backends\.[\w.]*quantizer\S* import', 'from torch\.ao\.quantization\.quantize_pt2e import']
    when: report.version is since "0.7.0"
    facts: {name: torch.ao.quantization.quantize_pt2e, variant: other-copy}
  # A newer script on an older package: these came with 0.4 and 0.6.
  - 'No module named [`''"](?P<name>executorch\.(?:devtools|backends\.xnnpack\.quantizer))[`''"]'
  - '(?P<module>ExecutorchBackendConfig|EdgeCompileConfig|CaptureConfig|to_edge\w*)(?:\.__init__)?\(\) got an unexpected keyword argument ''(?P<name>\w+)'''
  - match: "'str' object is not callable"
    with: ['MemoryPlanningPass\((?:memory_planning_algo=)?["''](?P<name>greedy)']

clues:
  # The last frame is an import in ExecuTorch or in a package that it uses.
  in_package: ['(?:-packages[/\\](?:executorch|torchao|optimum|torchtune)|executorch[/\\](?:exir|backends|extension|devtools|runtime))[/\\]\S+\.py", line \d+, in <module> (?:from|import) .*\n[\s^~]*\w+Error']
  ran_the_installer: ['install_(?:executorch|requirements)\.(?:sh|bat|py)']
  # `python -m` says this of the module on its command line, before any of the project's code runs.
  typed: ['Error while finding module specification for|python[\d.]*(?:\.exe)?: No module named']
  in_itself: ['-packages[/\\]executorch[/\\](?:exir|backends|extension|devtools|runtime)[/\\]\S+\.py", line \d+, in <module> from executorch\..*\n[\s^~]*ImportError']

let:
  in_an_example: owner.frame == "project"
  in_a_library: not in_an_example and (in_package or (owner.frame == "library" and not variant))
  # These came with 0.4 and 0.6, so a later package that lacks them is broken or hidden.
  should_be_there: >-
    (name == "executorch.devtools" and report.version is since "0.4.0")
    or (name == "executorch.backends.xnnpack.quantizer" and report.version is since "0.6.0")
  # The first release without each module. Before it, the module is only out of Python's reach.
  gone_in: '{"extension.llm.tokenizer": "0.7.0", "examples.models.llama2": "0.5.0", "examples.portable.utils": "0.4.0", "executorch.sdk": "0.4.0"}.get(name or "")'
  runs_a_moved_module: typed and gone_in and not owner.frame and report.version is not before gone_in

placeholders:
  DIMENSION: the number of the dimension that varies
  LARGEST: its largest size
  GROUP_SIZE: the group size that you passed before

# One installation, or an editable one, cannot be from two commits.
project_fault: >-
  (in_an_example and (ran_the_installer or report.install == "editable")) or (in_itself and module is
  matching "^executorch[.]" and not in_an_example)

basis:
  # ExecuTorch's own modules, examples and docs can fall behind a rename too. A name of torch's that
  # is known to have moved has one fix, and so has a command that names a moved module.
  certain: >-
    (report.install == "pip" and not in_package) if in_an_example else not (in_a_library or
    should_be_there) and (runs_a_moved_module or ((owner.frame or owner.export) == "reporter" and (not module or
    report.exporter is release)) or (not (owner.frame or owner.export) and name is matching
    "^(capture_pre|export_for_tr|dynamic_dim|XNNPACKQ|get_symm|torch[.])"))

cause: |
  {% if variant == "other-copy" %}
  The script takes `prepare_pt2e` from torch, and since 0.7 ExecuTorch's quantizers need torchao's.
  {% else %}
  {% if in_an_example %}One of ExecuTorch's own scripts uses a name that the installed packages do not have.
  {% elif in_a_library %}An installed package uses a name that the others do not have.
  {% else %}The script uses a name that the installed packages do not have: it was written for another release.
  {% endif %}
  {% if name %}The name is {{ name }}{% if module %}, from {{ module }}{% endif %}.{% endif %}
  {% endif %}

steps:
  - when: in_an_example
    do: An example needs the packages of its own commit. {% if report.install == "pip" %}Check out {% if report.exporter is release %}the tag `v{{ report.exporter }}`{% else %}the tag of the release that `pip show executorch` names{% endif %}, with the torch that this release pins, or install{% else %}Install{% endif %} them from your checkout with {% include "install-script.md" %}.{% if report.install != "pip" %} If they are from that commit already, the example was left behind by a rename, which is for a maintainer to mend.{% endif %}
    last: true
  - when: in_a_library
    do: The package in the traceback's last frame and the one that it imports are from different times. Upgrade the first, or install the version of the second that it pins.
    last: true
  - when: name in ("capture_pre_autograd_graph", "export_for_training")
    do: |
      `torch.export.export` has replaced it:

      ```python
      captured = torch.export.export(model.eval(), example_inputs).module()
      ```

      That module is what a quantizer takes. Without quantization, lower the result of `export` itself.
    last: true
  - when: name == "executorch.backends.apple.mps"
    do: The MPS backend was removed. Lower with `CoreMLPartitioner` from `executorch.backends.apple.coreml.partition`, which can use the GPU too, and link `backend_coreml` in the app.
    last: true
  - when: name == "dynamic_dim"
    do: |
      Declare the dimension with `Dim`, and use the same one for inputs that share it:

      ```python
      size = torch.export.Dim("size", max=<LARGEST>)
      program = torch.export.export(model, (x,), dynamic_shapes=({<DIMENSION>: size},))
      ```
    last: true
  - when: name is matching "^XNNPACKQuantizer|^get_symmetric|^torch\\.ao"
    do: |
      Import the quantizer from where your release has it:

      ```python
      {% if report.version is before "0.7.0" or report.torch is before "2.8.0" %}
      from torch.ao.quantization.quantize_pt2e import convert_pt2e, prepare_pt2e
      {% else %}
      from torchao.quantization.pt2e.quantize_pt2e import convert_pt2e, prepare_pt2e
      {% endif %}
      from {% if report.version is before "0.6.0" or report.torch is before "2.7.0" %}torch.ao.quantization{% else %}executorch.backends.xnnpack{% endif %}.quantizer.xnnpack_quantizer import (
          XNNPACKQuantizer,
          get_symmetric_quantization_config,
      )
      ```
    last: true
  - when: name == "int8_dynamic_activation_int4_weight"
    do: |
      torchao now takes config objects. This one defaults to 8-bit weights, so name the dtype:

      ```python
      from torchao.quantization import Int8DynamicActivationIntxWeightConfig, quantize_
      from torchao.quantization.granularity import PerGroup

      quantize_(model, Int8DynamicActivationIntxWeightConfig(
          weight_dtype=torch.int4, weight_granularity=PerGroup(<GROUP_SIZE>)))
      ```
    last: true
  - when: name is matching "^constrain_as|^greedy$|^to_edge_with_preserved|^executorch\\.sdk|llama2$|llm\\.tokenizer$|sdpa_with_kv_cache$|portable\\.utils$|^backends\\.arm|^ArmCompileSpec"
    do: |
      {% if name is matching "^constrain_as" %}State the range with `torch._check(n >= 0)` and `torch._check(n <= limit)`.
      {% elif name == "greedy" %}`MemoryPlanningPass` now takes a function, not its name. Leave the argument out, as greedy planning is the default.
      {% elif name == "to_edge_with_preserved_ops" %}From 1.0 on, pass `EdgeCompileConfig(preserve_ops=[...])` to `to_edge`.
      {% elif name == "executorch.sdk" %}It has been `executorch.devtools` since 0.4.
      {% elif name == "examples.models.llama2" %}The folder has been `examples/models/llama` since 0.5. Run `python -m executorch.examples.models.llama.export_llama`.
      {% elif name == "extension.llm.tokenizer" %}The tokenizers are now the package `pytorch-tokenizers`, and the converter is `python -m pytorch_tokenizers.tools.llama2c.convert`.
      {% elif name is matching "sdpa_with_kv_cache$" %}From 0.5 on, use `from executorch.extension.llm.custom_ops import custom_ops`.
      {% elif name == "examples.portable.utils" %}It has been `executorch.extension.export_util.utils` since 0.4.
      {% else %}From 1.0 on, import `EthosUCompileSpec` and `EthosUPartitioner` from `executorch.backends.arm.ethosu`.
      {% endif %}
    last: true
  - when: report.install == "source"
    do: The installed package is a copy of the checkout as it was then. After a pull or a change of branch, run the install script again.
  - do: Take the script and the package from the same release. Use the examples and docs of {% if report.exporter is release %}the tag `v{{ report.exporter }}`{% else %}the release that `pip show executorch` names{% endif %}, or upgrade the package.

sources:
  - https://github.com/pytorch/executorch/blob/v1.4.1/backends/xnnpack/quantizer/xnnpack_quantizer.py
  - https://github.com/pytorch/executorch/blob/v1.4.1/backends/arm/ethosu/__init__.py

examples:
  match:
    - text: "AttributeError: module 'torch._export' has no attribute 'capture_pre_autograd_graph'"
      says: ["torch.export.export"]
      basis: certain
    - text: "ImportError: cannot import name 'export_for_training' from 'torch.export'"
    - text: "ModuleNotFoundError: No module named 'torch.ao.quantization.quantize_pt2e'"
      says: ["torchao.quantization.pt2e.quantize_pt2e"]
    - text: "/usr/bin/python3: No module named examples.models.llama2.export_llama"
      says: ["examples/models/llama"]
    - text: "ModuleNotFoundError: No module named 'executorch.sdk'"
      says: ["executorch.devtools"]
    - text: "ImportError: cannot import name 'old_helper' from 'executorch.exir.passes'"
      facts: {name: old_helper, module: executorch.exir.passes}
      basis: likely
    - text: "TypeError: ExecutorchBackendConfig.__init__() got an unexpected keyword argument 'extract_constant_segment'"
      facts: {name: extract_constant_segment}
    - text: "ModuleNotFoundError: No module named 'executorch.backends.xnnpack.quantizer'"
      says: ["same release"]
    - text: "ImportError: cannot import name 'constrain_as_value' from 'torch.export'"
      says: ["torch._check"]
    - text: "plan = MemoryPlanningPass('greedy')\nTypeError: 'str' object is not callable"
      says: ["takes a function"]
    - "AttributeError: module 'executorch.exir' has no attribute 'old_capture'"
    - "It seems that capture_pre_autograd_graph was removed"
    - text: "ImportError: cannot import name 'int8_dynamic_activation_int4_weight' from 'torchao.quantization'"
      says: [weight_dtype=torch.int4]
    - text: "executorch==1.5.1\nModuleNotFoundError: No module named 'executorch.backends.apple.mps'"
      says: [CoreMLPartitioner]
    - text: |
        executorch==1.0.0
        from torch.ao.quantization.quantize_pt2e import prepare_pt2e
        from executorch.backends.xnnpack.quantizer.xnnpack_quantizer import XNNPACKQuantizer
          File "torch/ao/quantization/pt2e/prepare.py", line 190, in _get_edge_or_node_to_group_id
      says: [torchao.quantization.pt2e]
    - text: "ImportError: cannot import name 'dynamic_dim' from 'torch.export'"
      says: [torch.export.Dim]
    - text: "I built it from source last month.\nImportError: cannot import name 'new_helper' from 'executorch.exir.passes'"
      says: [install script again]
    - text: |
        File "/env/lib/python3.11/site-packages/torchtune/training/quantization.py", line 9, in <module>
            from torchao.quantization import int8_dynamic_activation_int4_weight
        ImportError: cannot import name 'int8_dynamic_activation_int4_weight' from 'torchao.quantization'
      says: [different times]
      never: [weight_dtype]
      basis: likely
    - text: |
        $ pip install executorch==0.7.0
        File "/src/executorch/examples/models/llama/model.py", line 9, in <module>
        ImportError: cannot import name 'LlmConfig' from 'executorch.extension.llm.export'
      says: [v0.7.0]
      basis: certain
    - text: |
        $ ./install_executorch.sh
        File "/src/executorch/examples/arm/aot_arm_compiler.py", line 9, in <module>
        ImportError: cannot import name 'export_for_training' from 'torch.export'
      says: [a bug in ExecuTorch itself]
      never: [another release]
    - text: "```\n$ python -m examples.models.llama2.export_llama -c model.pth\n/env/bin/python: Error while finding module specification for 'examples.models.llama2.export_llama' (ModuleNotFoundError: No module named 'examples.models.llama2')\n```"
      basis: certain
    - text: "With executorch 0.4.0:\n```\n$ python -m extension.llm.tokenizer.tokenizer\n/env/bin/python: No module named extension.llm.tokenizer\n```"
      basis: likely
    - text: |
        We updated executorch to 1.0.0.
        ```
        from torch.ao.quantization.quantize_pt2e import prepare_pt2e
        from executorch.backends.xnnpack.quantizer.xnnpack_quantizer import XNNPACKQuantizer
        ```
        ```
          File "torch/ao/quantization/fx/prepare.py", line 192, in _create_obs_or_fq_from_qspec
        AssertionError
        ```
      says: [torchao.quantization.pt2e]
  no_match:
    - "from torch._export import capture_pre_autograd_graph"
    - "PyTorch version: 2.4.0\nImportError: cannot import name 'export_for_training' from 'torch.export'"
