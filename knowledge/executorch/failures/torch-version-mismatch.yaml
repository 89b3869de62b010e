id: torch-version-mismatch
title: The installed torch does not match ExecuTorch
kind: usage
area: build
drilled: true
outranks: [python-bindings-missing]

patterns:
  # torch::executor is ExecuTorch's own namespace.
  - match: '(?:(?P<notice>WARNING|Warning).*?)?(?:undefined symbol:|Symbol not found:|symbol not found in flat namespace) [''(]?(?P<symbol>_?_Z(?:NK?|T[VI]N)(?:3c10|2at|5torch)\w+)'
    when: symbol is not matching "^_?_Z[A-Z]+5torch8executor" and not notice
  - '\.so: undefined symbol: (?P<symbol>(?:c10|at)::[\w:]+)'
  - 'DLL load failed while importing _portable_lib: The specified procedure'
  - match: '''_OpNamespace'' ''(?:aten|quantized_decomposed|higher_order|torchao|pt2e_quant)'' object has no attribute ''(?P<name>\w+)'''
    # torchao's low-bit kernels are an optional build, whatever its version.
    when: name is not matching "^_(?:pack|linear|embedding|shared_embedding)_.*\\dbit"
  - 'The underlying op of ''(?:aten|quantized_decomposed)\.\w+'' has no overload name ''(?P<name>\w+)'''
  - '(?:ExportedProgram|ExportGraphSignature|ModuleCallSignature)\.__init__\(\) (?:got an unexpected keyword argument|missing \d+ required [\w-]+ arguments?:) ''(?P<argument>\w+)'''
  - 'TypeError: _?(?:export|register_pytree_node)\(\) got an unexpected keyword argument ''(?P<argument>strict|dynamic_shapes|serialized_type_name|flatten_with_keys_fn)'''
  - match: '(?:module ''torch[\w.]*''|''(?:HigherOrderOperator|Graph|ExportGraphSignature)'' object|type object ''(?:torch\._C\.)?(?:Tag|DispatchKey)'') has no attribute ''(?P<name>\w+)'''
    with: &in_executorch ['executorch[/\\](?:exir|backends|extension|examples|devtools|sdk|codegen|kernels|export)[/\\][\w/\\]*\.py|torchao[/\\][\w/\\]*\.py']
  - 'module ''torch'' has no attribute ''(?P<name>u?int[1-7]|uint16|float[48]_\w+|export)'''
  - match: 'cannot import name ''(?P<name>\w+)'' from ''torch(?:ao|gen)?[.'']'
    with: *in_executorch
  - 'cannot import name ''(?P<name>\w+)'' from ''torch\.(?:_|export|utils\._|fx\.|ao\.)'
  - 'No module named ''(?P<name>torch(?:ao|gen)?\.[\w.]+)'''
  - match: 'operator torchvision::nms does not exist'
    facts: {companion: torchvision}
  - 'executorch \S+ requires (?P<required>torch(?:ao)?[=<>][\w.,=<>+]*\w), but you have'
  - match: '(?:executorch|torchvision|torchaudio) \S+ depends on (?P<required>torch[=<>][\w.,=<>+]*\w)'
    with: ['conflict is caused by|ResolutionImpossible']
    facts: {companion: conflict}
  - '(?i)\bexecutorch(?:[\s=]*v?\d[\w.]*)? (?:is (?:incompatible|not compatible)|isn''t compatible|does(?: not|n''t) (?:work|import)) with (?:py)?torch[\s=>]*v?2\.\d+'
  - '(?i)\b(?:py)?torch[\s=]*v?2\.[\d.]+ (?:is (?:incompatible|not compatible) with|breaks) executorch'
  - match: '''(?:InputSpec|OutputSpec|ExportedProgram|ModuleCallEntry|ShapeEnv|FakeTensorMode)'' object has no attribute ''(?P<name>\w+)'''
    with: ['executorch[/\\]\w+[/\\][\w/\\]*\.py']

derive:
  paired: >-
    {"0.2": "2.3", "0.3": "2.4", "0.4": "2.5", "0.5": "2.6", "0.6": "2.7", "0.7": "2.8", "1.0": "2.9",
    "1.1": "2.10", "1.2": "2.11", "1.3": "2.12", "1.4": "2.13", "1.5": "2.13", "1.6": "2.15"}[report.exporter[:3]]
    if report.exporter is matching "^\\d\\.\\d\\.\\d+(?:\\+cpu)?$" else none

clues:
  system_python: ['\(/usr/(?:local/)?lib/python(?P<value>3\.\d+)/dist-packages/torch']
  own_environment: ['(?i)\b(?:venv|virtualenv|conda env\w*)\b']
  in_bindings: ['_portable_lib\b.*(?:[Ss]ymbol|specified procedure)']

let:
  torch_fits: paired and report.torch and report.torch.startswith(paired ~ ".")
  from_source: report.install in ["source", "editable"] or (report.exporter and not paired and report.exporter is not release)

placeholders:
  EXECUTORCH: your ExecuTorch version (`pip show executorch`)
  TORCH: the torch that the table in the details pairs with it

basis:
  # With the pinned torch, these lines mean that the project's code or its pin is wrong.
  certain: >-
    (system_python and own_environment) or companion == "torchvision" or (not torch_fits and not from_source
    and (in_bindings or (paired and report.torch and (symbol or name or argument))))

cause: |
  {% if system_python and own_environment %}
  The system's Python {{ system_python }} ran this, with its own torch, and not the one in your environment.
  {% else %}
  {% if companion %}
  The versions of torch and of the packages built on it do not fit together.
  {% else %}
  The installed torch or torchao is not the version that this ExecuTorch was made for.
  {% endif %}
  {% if symbol %}It lacks the symbol {{ symbol | truncate(70) }}.{% elif name %}It lacks {{ name }}.{% elif argument %}They disagree on the argument {{ argument }}.{% elif required %}One requirement is {{ required }}.{% endif %}{% if paired and not torch_fits %} ExecuTorch {{ report.exporter }} goes with torch {{ paired }}{% if report.torch %}; you have {{ report.torch }}{% endif %}.{% endif %}
  {% endif %}

steps:
  - when: system_python and own_environment
    do: Start the script with your environment's interpreter. `python -c "import sys; print(sys.executable)"` shows which one runs, and CMake takes it as `-DPYTHON_EXECUTABLE="$(which python)"`.
    last: true
  - when: from_source
    do: A source build needs the very torch that its commit pins. After each pull, run the checkout's install script in a fresh environment, and check that no later install replaces torch or torchao.
    last: true
  - when: report.exporter is release and not paired
    do: Install `executorch=={{ report.exporter }}` again in a fresh environment, and let pip choose its torch. Check that no later install replaces it.
    last: true
  - do: |
      Install them in one command, with torchvision or torchaudio too if you use them:

      ```sh
      pip install "executorch=={{ report.exporter.split("+")[0] if paired else "<EXECUTORCH>" }}" "torch=={{ paired or "<TORCH>" }}.*"
      ```
  - when: not report.exporter
    do: In a source checkout, run its install script after each pull. It installs the pinned torch.

more: |
  | ExecuTorch | 0.4 | 0.5 | 0.6 | 0.7 | 1.0 | 1.1 | 1.2 | 1.3 | 1.4, 1.5 | 1.6 |
  |---|---|---|---|---|---|---|---|---|---|---|
  | torch | 2.5 | 2.6 | 2.7 | 2.8 | 2.9 | 2.10 | 2.11 | 2.12 | 2.13 | 2.15 |

  The wheels of 1.1 to 1.5 set no upper limit, so pip may pick a newer torch than their native code was built with.

sources:
  - https://github.com/pytorch/executorch/blob/v1.4.1/install_requirements.py
  - https://github.com/pytorch/executorch/blob/v1.1.0/pyproject.toml
  - https://github.com/pytorch/executorch/blob/v1.4.1/.wiki/troubleshooting/build-failures.md

examples:
  match:
    - text: "executorch==1.1.0\nImportError: _portable_lib.cpython-312-x86_64-linux-gnu.so: undefined symbol: _ZN3c104impl3cow23materialize_cow_storageERNS_11StorageImplE"
      basis: certain
      says: ['"torch==2.10.*"']
    - text: "ImportError: dlopen(_portable_lib.cpython-311-darwin.so, 0x0002): Symbol not found: __ZN2at4_ops5zeros4callE"
    - text: "AttributeError: '_OpNamespace' 'aten' object has no attribute '_safe_softmax'"
      basis: likely
      facts: {name: _safe_softmax}
    - text: "ModuleNotFoundError: No module named 'torchao.quantization.pt2e'"
    - text: "AttributeError: module 'torch' has no attribute 'int4'"
    - text: "The conflict is caused by:\n    executorch 0.6.0 depends on torch==2.7.0"
    - text: "RuntimeError: operator torchvision::nms does not exist"
    - text: "AttributeError: The underlying op of 'aten.sum' has no overload name 'dim_DimnameList'"
    - text: "TypeError: ExportedProgram.__init__() got an unexpected keyword argument 'verifiers'"
      says: [verifiers]
    - text: "ImportError: _portable_lib.so: undefined symbol: at::_ops::zeros::call"
    - text: "ExecuTorch 0.7 does not work with PyTorch 2.9"
    - "ImportError: DLL load failed while importing _portable_lib: The specified procedure could not be found."
    - "TypeError: export() got an unexpected keyword argument 'strict'"
    - "  File \"executorch/exir/tracer.py\", line 9, in <module>\nAttributeError: module 'torch._dynamo' has no attribute 'guards'"
    - "  File \"executorch/exir/tracer.py\", line 9, in <module>\nImportError: cannot import name 'Intx' from 'torchao.dtypes'"
    - text: "In my venv:\nImportError: cannot import name 'Dim' from 'torch.export' (/usr/lib/python3.10/dist-packages/torch/export/__init__.py)"
      says: [sys.executable]
    - "executorch 0.6.0 requires torch==2.7.0, but you have torch 2.8.0 which is incompatible."
    - "It looks as if torch 2.9 breaks executorch"
    - "  File \"executorch/exir/program/_program.py\", line 9, in f\nAttributeError: 'OutputSpec' object has no attribute 'target'"
    - text: "[pip3] executorch==1.1.0\n[pip3] torch==2.10.0\nImportError: _portable_lib.so: undefined symbol: _ZN3c104impl3cow23materialize_cow_storageERNS_11StorageImplE"
      basis: likely
    - text: "[pip3] executorch==0.7.0\n[pip3] torch==2.6.0\nAttributeError: '_OpNamespace' 'aten' object has no attribute '_fused_rms_norm'"
      basis: certain
      says: ["you have 2.6.0"]
    - text: "```\n$ ./install_executorch.sh\n$ git pull\n$ python export.py\nModuleNotFoundError: No module named 'torchao.quantization.pt2e'\n```"
      basis: likely
      says: ["its commit pins"]
    - text: "executorch==1.7.0\nImportError: _portable_lib.so: undefined symbol: _ZN3c104impl3cow23materialize_cow_storageERNS_11StorageImplE"
      says: ["let pip choose"]
  no_match:
    - "ImportError: _portable_lib.so: undefined symbol: _ZN5torch8executor6Method7executeEv"
    - "AttributeError: '_OpNamespace' 'my_ops' object has no attribute 'mul3'"
    - "AttributeError: module 'torch' has no attribute 'tensr'"
    - "AttributeError: '_OpNamespace' 'torchao' object has no attribute '_pack_8bit_act_4bit_weight'"
