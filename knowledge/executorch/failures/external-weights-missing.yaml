id: external-weights-missing
title: The program's .ptd weight file was not given
kind: usage
area: runtime
drilled: true
statuses: [0x02, 0x24]
outranks: [method-not-found]
basis:
  # A runner, a binding or a backend may have no way to take the file, or drop one that it was
  # given.
  certain: >-
    path or (not_given and not passed and (owner.call == "reporter" or (report.setting == "runner"
    and report.version is since "1.1.0")))

patterns:
  - match: '(?:external|named)_data_map is null'
    facts: {not_given: weights}
  - 'Failed to open (?P<path>\S+\.ptd)\b|DataLoader::from\(\) failed for PTD file|Failed to open ptd file'
  - 'Failed to create \w+DataLoader from file (?P<path>\S+\.ptd)\b'
  # Weights inside the .pte are looked up in the same way.
  - match: 'Failed to (?:get|load) constant data for key|Key \S+ not found in named data maps'
    with: ['\.ptd\b|external_constants']
  # One path of the CUDA backend logs this and goes on.
  - match: "weights_blob '\\S+' not found or update fn is null"
    with: ['Init failed for backend CudaBackend|(?:error|status):? 0x:?20\b']

clues:
  passed: ['--data_paths?[ =]\S*\.ptd|\b(?:data_?[Pp]ath|dataFilePath)s?[ ]?[(:=]|\.pte["''],[ ]*\S+\.ptd']

placeholders:
  MODEL: the path of the `.pte`
  WEIGHTS: that of the `.ptd` from the same export

cause: |
  This program keeps its weights in a separate `.ptd` file, and the runtime did not get them.
  {% if path %}
  It could not open {{ path }}.
  {% endif %}

steps:
  - when: path
    do: Copy the `.ptd` from the same export to that path, or pass the path where it is. The export writes it only when you call `write_tensor_data_to_file`.
    last: true
  - when: passed
    do: The report shows that the `.ptd` is passed, so check that it is from the same export as the `.pte`. If it is, the runtime loses the file on the way, which is for a maintainer to mend.
    last: true
  - when: report.setting == "python"
    do: |
      Pass both files, since the runtime does not look for the second by itself:

      ```python
      from executorch.extension.pybindings.portable_lib import _load_for_executorch

      module = _load_for_executorch("<MODEL>", "<WEIGHTS>")
      ```
  - when: report.setting == "ios-app"
    do: 'Ship the `.ptd` from the same export too, and pass it: `Module(filePath: modelPath, dataFilePaths: [weightsPath])`.'
  - when: report.setting == "android-app"
    do: Ship the `.ptd` from the same export too, and give it to `LlmModule` as `dataPath`. The plain `Module.load` has no such argument up to 1.4.1.
  - when: report.setting in ["runner", "adb-shell", "unknown"]
    do: 'Pass the `.ptd` from the same export too: `executor_runner` takes `--data_path` from 1.1.0 on, and `llama_main` takes `--data_path{% if report.version is not before "1.1.0" %}s{% endif %}`.'
  - when: report.setting in ["cpp", "embedded", "unknown"]
    do: |
      In C++, pass both files, since the runtime does not look for the second by itself:

      ```cpp
      Module module("<MODEL>", "<WEIGHTS>");
      ```
  - folded: true
    do: For one file with everything in it, export without `external_constants` and without tagging constants as external.

sources:
  - https://github.com/pytorch/executorch/blob/v1.4.1/runtime/executor/method.cpp#L352-L354
  - https://github.com/pytorch/executorch/blob/v1.4.1/docs/source/using-executorch-export.md#export-and-lowering
  - https://github.com/pytorch/executorch/blob/v1.4.1/extension/module/module.h#L105-L108

examples:
  match:
    - text: |
        [method.cpp:354] external_data_map is null
        RuntimeError: Failed to load method forward, error: 0x:2
      says: ['_load_for_executorch("<MODEL>", "<WEIGHTS>")']
    - text: "Cannot retrieve external tensor with fqn: fc.weight. The named_data_map is null; most likely no external .ptd file was provided."
      says: [--data_path]
    - text: "[file_data_loader.cpp:93] Failed to open net.ptd: No such file or directory (2)"
      basis: certain
      facts: {path: net.ptd}
    - |
      I exported base.pte and base.ptd.
      Failed to get constant data for key 9f2c from named_data_map. Error code: 32
    - |
      E executorch:cuda_backend.cpp:1077] weights_blob 'forward_weights_blob' not found or update fn is null
      E executorch:method.cpp:132] Init failed for backend CudaBackend: 0x20
    - "RuntimeError: Failed to create MmapDataLoader from file net.ptd, error: 0x:22"
    - text: |
        In my iOS app:
        [method.cpp:354] external_data_map is null
      basis: likely
      says: [dataFilePaths]
    - text: |
        In my Android app:
        [method.cpp:354] external_data_map is null
      basis: likely
      says: [dataPath]
    - text: |
        ```
        Module module("net.pte", "net.ptd");
        ```
        [method.cpp:354] external_data_map is null
      basis: likely
      says: [is passed]
      never: [pass both files]
  no_match:
    - "I executorch:cuda_backend.cpp:1207] weights_blob 'forward_weights_blob' not found or update fn is null"
    - "Failed to get constant data for key 9f2c from named_data_map. Error code: 33"
    - "PTD file net.ptd is loaded."
