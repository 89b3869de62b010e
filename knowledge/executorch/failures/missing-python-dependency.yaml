id: missing-python-dependency
title: A Python package is not installed
kind: usage
area: build
drilled: true
outranks: [buck2-failure, torch-cmake-config-not-found, cmake-compiler-not-found]

patterns:
  - match: 'No module named [`''"]?(?P<module>pytorch_tokenizers|ruamel)\b'
    facts: {shown_by: python}
  # Only whole packages: a missing submodule means another version.
  - match: '(?:(?P<notice>INFO|WARNING|Warning).*?)?No module named [`''"]?(?P<module>executorch|torch(?:ao|gen|vision|audio|tune|sr|codec)?|sentencepiece|tiktoken|tokenizers|transformers|safetensors|huggingface_hub|datasets|accelerate|timm|lm_eval|blobfile|hydra|omegaconf|coremltools|zstd|tomli|certifi|yaml|numpy|pandas|sympy|tabulate|flatbuffers|cpuinfo|packaging|setuptools|typing_extensions|expecttest|parameterized|sklearn|graphviz|pydot|PIL|cv2|scipy|matplotlib|requests|tqdm|psutil|pytest|hypothesis|snakeviz|einops|librosa|soundfile|fairscale|llama_models|openvino|nncf|cmake|wheel|pkg_resources|distutils|tosa|tosa_serializer|serializer|ethosu)(?:[^\w.]|\.?$|\.\s)'
    when: not notice
    facts: {shown_by: python}
  - match: 'ethos-u-vela pip package couldn''t be imported'
    facts: {module: ethosu, shown_by: python}
  - match: 'Please install the (?P<module>cpuinfo)'
    facts: {shown_by: python}
  - match: 'Cortex-M backend dependencies are not installed'
    facts: {module: cmsis_nn, shown_by: python}
  - '(?i)\b(?P<module>pytorch_tokenizers)\b.*\b(?:module|package|dependency) (?:is |was )?(?:missing|not (?:installed|found|available|in\b)|isn''t|does(?: not|n''t) exist)'
  - '(?i)\b(?P<module>pytorch_tokenizers|sentencepiece|tiktoken|torchtune|coremltools)[`''"]? (?:is|was) (?:missing|not installed)'
  - match: 'requires the (?P<module>SentencePiece|protobuf|timm|tiktoken) library but it was not found'
    facts: {shown_by: python}
  # Without torchgen, CMake takes every Python file on the disk for a source of the code generator.
  - match: '_ops_lib\.dir/build\.make:\d+: \*\*\* (?:target pattern contains no|multiple target patterns)'
    facts: {module: torchgen, shown_by: make}

details:
  - '(?P<isolated>pip-build-env)-'

derive:
  package: >-
    {"pytorch_tokenizers": "pytorch-tokenizers", "yaml": "pyyaml", "ruamel": "ruamel.yaml", "hydra": "hydra-core",
    "cpuinfo": "py-cpuinfo", "sklearn": "scikit-learn", "PIL": "pillow", "cv2": "opencv-python",
    "torchgen": "torch", "SentencePiece": "sentencepiece", "distutils": "setuptools", "pkg_resources": "setuptools==80.9.0"}.get(module, module)

clues:
  vgf: ['(?i)\bvgf']
  installed: ['(?im)^(?:\[pip3\] )?(?P<value>executorch)(?:==|[ ][ ]+)\d']
  pip_arguments: ['(?m)(?:^[!%]?|[$%#>] |`)(?:python3? -m |uv )?pip3? install (?P<value>[^`\n]*)']
  last_script: ['\binstall_(?P<value>requirements|executorch)\.(?:sh|bat|py)']
  disk_full: ['Could not install packages.*No space left on device']
  arm_set_up: &set_up ['examples/arm/setup\.sh']
  # Some errors name the command themselves.
  advised: ['(?:Error:|You can install it).*\s*`?pip3? install']

placeholders:
  PACKAGE: the package that has the module

basis:
  # Where ExecuTorch's own library imports a package, the project may have failed to declare it. To
  # install the very name that the error gives tells the reporter nothing new.
  certain: >-
    shown_by and (disk_full or lacks_a_wheel or only_requirements or (arm_tool and not arm_set_up) or module in ("torchgen", "cmsis_nn")
    or (module == "torch" and (isolated or own_torch)) or (package != module and not is_installed
    and owner.last_frame in ("reporter", "project")))

cause: |
  A Python package that this step needs is not installed in the environment that runs it.
  {% if module %}The missing module is {{ module }}.{% endif %}

let:
  # These releases no longer bring their torch with them.
  own_torch: '{"1.5": "2.13", "1.6": "2.15"}.get((report.exporter or "")[:3])'
  is_installed: >-
    (module == "executorch" and installed) or (package and not advised and (pip_arguments or "").replace('"', "").replace("==", " ").split() | select("eq", package) | list)
  only_requirements: module == "executorch" and last_script == "requirements" and not is_installed and report.version is since "0.6.0"
  arm_tool: module in ("tosa", "tosa_serializer", "serializer", "ethosu")
  lacks_a_wheel: module == "coremltools" and report.python is since "3.14"

steps:
  - when: disk_full
    do: The install before this stopped on a full disk. Free some space, also in the temporary folder where pip unpacks (`TMPDIR` moves it), and then repeat that install.
    last: true
  - when: only_requirements
    do: From 0.6 on, the requirements script installs only what ExecuTorch needs. Run `./install_executorch.sh` in the same environment to install ExecuTorch itself.
    last: true
  - when: module in ("tosa_serializer", "ethosu") and report.version is release and report.version is since "1.3.0" and report.install not in ["source", "editable"]
    tried: ['executorch\[(?:ethos|vgf)']
    do: |
      The Arm backend's tools (TOSA and Vela) are an extra of the package:

      ```sh
      python -m pip install "executorch[{{ "vgf" if vgf else "ethos-u" }}]=={{ report.version }}"
      ```
    last: true
  - when: arm_tool
    tried: *set_up
    do: The Arm backend's tools (TOSA and Vela) come separately. Run `./examples/arm/setup.sh` from the checkout, in this environment; it asks you to accept Arm's licence.
  - when: arm_tool
    do: Check that Arm's set-up script ended without an error, and that it ran in this very environment (`python -m pip list | grep -iE "tosa|vela"`).
    last: true
  - when: lacks_a_wheel
    do: ExecuTorch leaves `coremltools` out on Python 3.14, for which it has no wheels. Export for Core ML in an environment with Python 3.12.
    last: true
  - when: module == "cmsis_nn"
    do: Run `./install_executorch.sh` from a checkout, in this environment. It installs the Cortex-M backend's tools.
    last: true
  - when: isolated and package == "torch"
    do: pip builds in an environment of its own, which has no torch. Run {% include "install-script.md" %}, or install the requirements first and pass `--no-build-isolation`.
    last: true
  - when: module == "torch" and own_torch
    do: |
      This release does not bring torch with it. Install the one that it was made for:

      ```sh
      python -m pip install "torch=={{ own_torch }}.*"
      ```
    last: true
  - when: module == "torchgen" and not isolated
    do: It comes with torch, which the build needs too. Run `./install_requirements.sh` in the checkout, delete the build folder, and configure again from that environment.
  - when: is_installed
    do: If pip has installed it, another Python runs the script. Compare `python -c "import sys; print(sys.executable)"` with `pip -V`, in the shell or notebook that fails.
  - when: module == "pytorch_tokenizers" and report.install in ["source", "editable"]
    do: Install the checkout's own copy, with `python -m pip install ./extension/llm/tokenizers`.
  - when: not is_installed and module != "torchgen"
    do: |
      Install it with the same Python that failed{% if module in ("torchvision", "torchaudio") %}, and name your torch version too, so that pip does not replace it{% endif %}:

      ```sh
      python -m pip install {{ package or "<PACKAGE>" }}{% if module in ("torchvision", "torchaudio") and report.torch is release %} torch=={{ report.torch }}{% endif +%}
      ```
  - when: owner.export == "project" and not is_installed and module in ("sentencepiece", "tiktoken", "tokenizers", "torchtune", "lm_eval", "blobfile", "safetensors")
    do: The LLM examples have more such needs. The `install_requirements.sh` in the example's own folder, under `examples/models/`, installs them all.
    last: true
  - when: report.install in ["source", "editable"] or module in ("zstd", "tomli", "certifi", "torchgen")
    do: If CMake ran the failing script, it may have found another Python. Pass it `-DPYTHON_EXECUTABLE="$(which python)"`.

sources:
  - https://github.com/pytorch/executorch/blob/v1.4.1/docs/source/using-executorch-faqs.md
  - https://github.com/pytorch/executorch/blob/v1.4.1/examples/models/llama/install_requirements.sh
  - https://github.com/pytorch/executorch/blob/v1.4.1/requirements-dev.txt

examples:
  match:
    - text: "ModuleNotFoundError: No module named 'pytorch_tokenizers.tools'"
      says: ["pip install pytorch-tokenizers"]
    - text: "Failed to resolve buck2.\nModuleNotFoundError: No module named 'zstd'"
      says: ["pip install zstd"]
    - text: "ModuleNotFoundError: No module named 'yaml'"
      basis: likely
      says: ["pip install pyyaml"]
    - text: "ModuleNotFoundError: No module named 'tosa_serializer'"
      basis: certain
      says: ["examples/arm/setup.sh"]
    - text: "ModuleNotFoundError: No module named 'distutils'"
      says: ["pip install setuptools"]
    - text: "ImportError: LlamaConverter requires the protobuf library but it was not found in your environment."
      says: ["pip install protobuf"]
    - "RuntimeError: ethos-u-vela pip package couldn't be imported. Make sure it's installed!"
    - "ImportError: Please install the cpuinfo package"
    - "RuntimeError: Cortex-M backend dependencies are not installed"
    - "The pytorch_tokenizers module is missing from the wheel"
    - text: "The export says that sentencepiece is not installed"
      basis: likely
    - text: "kernels/quantized/CMakeFiles/quantized_ops_lib.dir/build.make:900: *** multiple target patterns.  Stop."
      says: [delete the build folder]
    - text: "executorch==1.5.1\nModuleNotFoundError: No module named 'torch'"
      says: ["torch==2.13.*"]
    - text: "executorch==1.4.1\nModuleNotFoundError: No module named 'tosa_serializer'"
      says: ["executorch[ethos-u]==1.4.1"]
    - text: "```\n  File \"/env/lib/python3.11/site-packages/executorch/exir/tracer.py\", line 9, in <module>\nModuleNotFoundError: No module named 'expecttest'\n```"
      basis: likely
    - text: "```\n$ pip install executorch\n$ python3 export.py\nModuleNotFoundError: No module named 'executorch'\n```"
      basis: likely
      says: ["sys.executable"]
      never: ["Install it"]
    - text: "```\n$ python -m examples.models.llama.export_llama\nModuleNotFoundError: No module named 'tiktoken'\n```"
      basis: likely
      says: ["own folder"]
    - text: "```\n$ pip install \"executorch[ethos-u]==1.4.1\"\nModuleNotFoundError: No module named 'tosa_serializer'\n```\nexecutorch==1.4.1"
      never: ["an extra"]
    - text: "```\n$ ./examples/arm/setup.sh\n$ python export.py\nModuleNotFoundError: No module named 'tosa'\n```"
      basis: likely
      says: ["ended without an error"]
      never: ["come separately"]
    - text: "```\n$ pip install .\n  File \"/tmp/pip-build-env-x1/overlay/setuptools/build_meta.py\", line 9, in run_setup\nModuleNotFoundError: No module named 'torch'\n```"
      says: ["--no-build-isolation"]
    - text: "I built from source.\nModuleNotFoundError: No module named 'pytorch_tokenizers'"
      says: ["./extension/llm/tokenizers"]
    - text: "```\n$ ./install_requirements.sh\n$ cmake --build cmake-out\nModuleNotFoundError: No module named 'torchgen'\n```"
      says: ["PYTHON_EXECUTABLE"]
      never: ["install_requirements.sh"]
    - text: "```\n$ pip install executorch\nERROR: Could not install packages due to an OSError: [Errno 28] No space left on device\n$ python export.py\nModuleNotFoundError: No module named 'executorch'\n```"
      says: ["full disk"]
    - text: "ImportError: TimmBackbone requires the timm library but it was not found in your environment. You can install it with pip:\n`pip install timm`."
      says: ["python -m pip install timm"]
    - text: "Python version: 3.14.0\n```\nModuleNotFoundError: No module named 'coremltools'\n```"
      basis: certain
      says: ["Python 3.12"]
      never: ["pip install coremltools"]
    - text: "```\n$ git checkout release/1.0\n$ ./install_requirements.sh\n$ python export.py\nModuleNotFoundError: No module named 'executorch'\n```"
      basis: certain
      says: [install_executorch.sh]
      never: [pip install]
  no_match:
    - "ModuleNotFoundError: No module named 'my_model'"
    - "ModuleNotFoundError: No module named 'torchao.prototype'"
    - "WARNING:root:Skipping the Core ML recipes: No module named 'coremltools'"
    - "UserWarning: Failed to initialize NumPy: No module named 'numpy'"
