id: missing-python-dependency
title: A Python package is not installed
kind: usage
area: build
outranks: [buck2-failure, torch-cmake-config-not-found, cmake-compiler-not-found]
patterns:
  - 'No module named [`''"]?(?P<module>pytorch_tokenizers|ruamel)\b'
  # Only whole packages: a missing submodule means another version.
  - match: '(?:(?P<notice>INFO|WARNING|Warning).*?)?No module named [`''"]?(?P<module>executorch|torch(?:ao|gen|vision|audio|tune|sr|codec)?|sentencepiece|tiktoken|tokenizers|transformers|safetensors|huggingface_hub|datasets|accelerate|timm|lm_eval|blobfile|hydra|omegaconf|coremltools|zstd|tomli|certifi|yaml|numpy|pandas|sympy|tabulate|flatbuffers|cpuinfo|packaging|setuptools|typing_extensions|expecttest|parameterized|sklearn|graphviz|pydot|PIL|cv2|scipy|matplotlib|requests|tqdm|psutil|pytest|hypothesis|snakeviz|einops|librosa|soundfile|fairscale|llama_models|openvino|nncf|cmake|wheel|pkg_resources|distutils|tosa|tosa_serializer|serializer|ethosu)(?:[^\w.]|\.?$|\.\s)'
    when: not notice
  - match: 'ethos-u-vela pip package couldn''t be imported'
    facts: {module: ethosu}
  - 'Please install the (?P<module>cpuinfo)'
  - match: 'Cortex-M backend dependencies are not installed'
    facts: {module: cmsis_nn}
  - '(?i)\b(?P<module>pytorch_tokenizers)\b.*\b(?:module|package|dependency) (?:is |was )?(?:missing|not (?:installed|found|available|in\b)|isn''t|does(?: not|n''t) exist)'
  - '(?i)\b(?P<module>pytorch_tokenizers|sentencepiece|tiktoken|torchtune|coremltools)[`''"]? (?:is|was) (?:missing|not installed)'
  - 'requires the (?P<module>SentencePiece|protobuf|timm|tiktoken) library but it was not found'
details:
  - '(?P<isolated>pip-build-env)-'
derive:
  package: >-
    {"pytorch_tokenizers": "pytorch-tokenizers", "yaml": "pyyaml", "ruamel": "ruamel.yaml", "hydra": "hydra-core",
    "cpuinfo": "py-cpuinfo", "sklearn": "scikit-learn", "PIL": "pillow", "cv2": "opencv-python",
    "torchgen": "torch", "SentencePiece": "sentencepiece", "distutils": "setuptools", "pkg_resources": "setuptools==80.9.0"}.get(module, module)
cause: |
  A Python package that this step needs is not installed in the environment that runs it.
  {% if module %}The missing module is {{ module }}.{% endif %}
fix: |
  {% if module in ("tosa", "tosa_serializer", "serializer", "ethosu") %}
  the Arm backend's tools (TOSA and Vela) come separately. Run `./examples/arm/setup.sh` from the checkout, in this environment; it asks you to accept Arm's licence. For Ethos-U, a current wheel also has them as an extra: `pip install "executorch[ethos-u]"`.
  {% elif module == "cmsis_nn" %}
  run `./install_executorch.sh` from a checkout, in this environment: it installs the Cortex-M backend's tools.
  {% elif isolated and package == "torch" %}
  pip builds in an environment of its own, which has no torch. Run {% include "install-script.md" %}, or install the requirements first and pass `--no-build-isolation`.
  {% else %}
  install it with the same Python that failed:

  ```sh
  python -m pip install {% if package %}{{ package }}{% else %}PACKAGE{% endif %}

  ```

  {% if module == "pytorch_tokenizers" %}
  The wheel depends on it from 1.0.1 on. In a checkout, `pip install ./extension/llm/tokenizers` gives the matching version.
  {% elif module in ("sentencepiece", "tiktoken", "tokenizers", "torchtune", "lm_eval", "blobfile", "safetensors") %}
  The Llama example has more such needs: `install_requirements.sh` in its own folder under `examples/models/` installs them all.
  {% elif module in ("torchvision", "torchaudio") %}
  Name your torch version in that command too, so that pip does not replace it.
  {% else %}
  In a checkout, {% include "install-script.md" %} installs the pinned requirements. If CMake ran the failing script, pass it `-DPYTHON_EXECUTABLE="$(which python)"`.
  {% endif %}
  {% endif %}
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
      says: ["pip install pyyaml"]
    - text: "ModuleNotFoundError: No module named 'tosa_serializer'"
      says: ["examples/arm/setup.sh"]
    - text: "ModuleNotFoundError: No module named 'distutils'"
      says: ["pip install setuptools"]
    - text: "ImportError: LlamaConverter requires the protobuf library but it was not found in your environment."
      says: ["pip install protobuf"]
  no_match:
    - "ModuleNotFoundError: No module named 'my_model'"
    - "ModuleNotFoundError: No module named 'torchao.prototype'"
    - "WARNING:root:Skipping the Core ML recipes: No module named 'coremltools'"
    - "UserWarning: Failed to initialize NumPy: No module named 'numpy'"
