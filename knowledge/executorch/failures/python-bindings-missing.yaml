id: python-bindings-missing
title: The imported package lacks its compiled extensions
kind: usage
area: build

patterns:
  - match: '(?:(?P<notice>INFO|WARNING|Warning).*?)?No module named [`''"]?executorch\.extension\.(?:training\.)?pybindings\.(?P<extension>_?(?:portable|aten|training)_lib)'
    when: not notice
  - 'cannot import name [`''"](?P<extension>_?portable_lib)[`''"]'
  - 'No module named [`''"]?executorch\.extension\.pybindings[`''"]'
  - 'No module named [`''"]?executorch\.[\w.]+\.(?P<extension>_llm_runner|selective_build)\b'
  - match: 'No module named [`''"]?(?:executorch\.backends\.qualcomm\.python|PyQnn\w+Adaptor)'
    facts: {extension: PyQnnManagerAdaptor}
  - match: 'Expected 1 library but got 0'
    facts: {extension: custom_ops_aot_lib}
  - '(?i)\b(?P<extension>_?portable_lib)(?:\.so|\.pyd)?[`''"]? (?:file |module )?(?:is |was )?(?:not (?:found|built|generated)|missing|does(?: not|n''t) exist)'
  - '(?i)(?:(?:cannot|can''t|could not|couldn''t|unable to) find|there is no|no module named) (?:an? |the |any )?[`''"]?(?P<extension>_?portable_lib)\b'

clues:
  qnn_built: ['qualcomm/scripts/build\.sh']
  training_asked: ['TRAINING=ON|--pybind .*training']
  bindings_asked: ['--pybind|BUILD_PYBIND=ON']
  old_installer: ['install_requirements\.sh']
  new_installer: ['install_executorch\.']

project_fault: extension is matching "aten_lib" and owner.last_frame in ("project", "tool")

basis:
  # Wheels and install scripts have left extensions out, so only a build that never asked for one is sure.
  certain: >-
    (extension == "PyQnnManagerAdaptor" and not qnn_built and (owner.export == "project" or report.version is before "1.0.0"))
    or (extension is matching "training" and not training_asked and report.install in ["source", "editable"])
    or (extension is matching "portable_lib" and not bindings_asked and report.install == "source" and is_opt_in)

let:
  is_opt_in: report.version is before "0.5.1" or (old_installer and not (new_installer or report.version))

cause: |
  The `executorch` package that Python imports lacks a compiled extension.
  {% if extension %}{{ extension }} was not built, or Python is reading a source checkout in place of the installed package.{% endif %}

steps:
  - when: extension == "PyQnnManagerAdaptor" and report.version is release and report.version is before "1.0.0" and report.install not in ["source", "editable"]
    do: Upgrade to 1.0 or later. Its pip package includes the Qualcomm backend on x86-64 Linux, and yours does not.
  - when: extension == "PyQnnManagerAdaptor"
    do: Set `QNN_SDK_ROOT` and run `./backends/qualcomm/scripts/build.sh`, which builds it into `backends/qualcomm/python`. Then install the checkout again.
  - when: extension == "PyQnnManagerAdaptor"
    do: Python must import the copy that was built, so put the checkout's parent folder on `PYTHONPATH`. Check too that the file in `backends/qualcomm/python` is named for the Python that imports it, such as `cpython-310`.
    last: true
  - when: extension is matching "aten_lib"
    do: Import `portable_lib` instead. The pip package has no `aten_lib`.
    last: true
  - when: extension is matching "training"
    do: Install from source with `CMAKE_ARGS="-DEXECUTORCH_BUILD_EXTENSION_TRAINING=ON" ./install_executorch.sh`.
  - when: extension is matching "portable_lib" and is_opt_in and report.install == "source" and not bindings_asked
    do: Up to 0.5, the install script builds the bindings only when asked, so run `./install_requirements.sh --pybind xnnpack`. In a later checkout, that script installs only the dependencies, and `./install_executorch.sh` builds the package.
    last: true
  - when: extension is not matching "training"
    tried: ['install_executorch\.(?:sh|bat)|--pybind\b|pip3? install "?executorch\b']
    do: |
      Install a package that has the bindings: `pip install executorch`, or in a checkout {% if report.version is before "0.5.1" %}`./install_requirements.sh --pybind xnnpack`{% elif report.version %}`./install_executorch.sh`{% else %}`./install_executorch.sh` (up to 0.5, `./install_requirements.sh --pybind xnnpack`){% endif %}. A plain CMake build does not install them.
  - when: report.install != "editable"
    do: |
      See which copy Python imports. If this prints your clone, run from another folder and unset `PYTHONPATH`:

      ```sh
      python -c "import executorch; print(list(executorch.__path__))"
      ```
  - when: report.install == "editable"
    do: Repeat the editable install after each pull or clean, since it keeps its compiled files inside the checkout.

sources:
  - https://github.com/pytorch/executorch/blob/v1.4.1/runtime/__init__.py
  - https://github.com/pytorch/executorch/blob/v1.4.1/extension/llm/custom_ops/custom_ops.py
  - https://github.com/pytorch/executorch/blob/v1.4.1/docs/source/using-executorch-building-from-source.md

examples:
  match:
    - text: "ModuleNotFoundError: No module named 'executorch.extension.pybindings._portable_lib'"
      basis: likely
      facts: {extension: _portable_lib}
    - text: "extension/pybindings/_portable_lib.so is not found. Please reinstall ExecuTorch from pip."
    - text: "AssertionError: Expected 1 library but got 0"
    - text: "ModuleNotFoundError: No module named 'executorch.backends.qualcomm.python'"
      says: ["backends/qualcomm/scripts/build.sh"]
    - "ImportError: cannot import name '_portable_lib' from 'executorch.extension.pybindings'"
    - "ModuleNotFoundError: No module named 'executorch.extension.pybindings'"
    - "ModuleNotFoundError: No module named 'executorch.extension.llm.runner._llm_runner'"
    - "After the build, Python cannot find _portable_lib"
    - text: "executorch==0.7.0, from pip\nModuleNotFoundError: No module named 'executorch.backends.qualcomm.python'"
      basis: certain
      says: ["Upgrade to 1.0"]
    - text: "```\n$ ./backends/qualcomm/scripts/build.sh\n$ python export.py\nModuleNotFoundError: No module named 'executorch.backends.qualcomm.python'\n```"
      basis: likely
      says: ["PYTHONPATH"]
      never: ["build.sh"]
    - text: "ModuleNotFoundError: No module named 'executorch.extension.pybindings.aten_lib'"
      says: ["Import `portable_lib`"]
    - text: "```\n$ ./install_executorch.sh\n$ python train.py\nModuleNotFoundError: No module named 'executorch.extension.training.pybindings._training_lib'\n```"
      basis: certain
      says: ["TRAINING=ON"]
    - text: "```\n$ CMAKE_ARGS=\"-DEXECUTORCH_BUILD_EXTENSION_TRAINING=ON\" ./install_executorch.sh\n$ python train.py\nModuleNotFoundError: No module named 'executorch.extension.training.pybindings._training_lib'\n```"
      basis: likely
      says: ["which copy"]
      never: ["install_executorch.sh"]
    - text: "On release/0.4:\n```\n$ ./install_requirements.sh\n$ python run.py\nModuleNotFoundError: No module named 'executorch.extension.pybindings._portable_lib'\n```"
      basis: certain
      says: ["--pybind xnnpack"]
    - text: "```\n$ ./install_executorch.sh --editable\n$ git clean -xdf\n$ python run.py\nModuleNotFoundError: No module named 'executorch.extension.pybindings._portable_lib'\n```"
      says: ["Repeat the editable install"]
      never: ["Install a package"]
  no_match:
    - "ModuleNotFoundError: No module named 'executorch.extension.pytree.pybindings'"
    - "[100%] Built target portable_lib"
    - "WARNING:root:Skipping the run: No module named 'executorch.extension.pybindings.aten_lib'"
