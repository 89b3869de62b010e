id: qnn-version-mismatch
title: QNN parts come from different SDK versions
kind: usage
area: backend
outranks: [qnn-library-load-failed, qnn-operator-unsupported]

# A mere warning may not be the cause, and a format that the runtime cannot read may be the project's gap.
basis:
  certain: part or newer or refused

patterns:
  - '(?P<part>Stub|Skel) lib id mismatch: expected \(v?(?P<expected>\d+\.\d+\.\d+)\S*, detected \(v?(?P<found>\d+\.\d+\.\d+)'
  - '(?P<part>Stub|Skel) lib id mismatch'
  - match: 'Using newer context binary on old SDK|Can''t read future blob'
    facts: {newer: program}
  - match: '(?:Qnn API|Backend|ExecuTorch\]:) version (?P<found>\d+\.\d+\.\d+) is not supported\. The minimum supported version is (?P<expected>\d+\.\d+\.\d+)'
    facts: {refused: library}
  # Only a warning by itself: many mixed versions work.
  - match: 'Qnn API version (?P<found>\d+\.\d+\.\d+) is mismatched(?:\. The minimum supported version is (?P<expected>\d+\.\d+\.\d+))?'
    with: ['Can''t create context from binary|Failed to interpret QNN context binary|Failed to create backend_handle']
    unless: ['Request feature \w+|Failed to find available PD']
  - 'Unknown QNN (?P<format>BinaryInfo|GraphInfo) version \d'
  - match: 'Failed to interpret QNN [Cc]ontext binary|Can''t create context from binary\. Error 5000|(?i:QNN (?:SDK |API )?version mismatch)'
    weak: true

clues:
  sdk: ['(?i)\b(?:QNN|QAIRT)(?:[ ]SDK)?(?:[ ]version)?[ :/]+v?(?P<value>2\.\d\d(?:\.\d+)?)']

placeholders:
  SDK_VERSION: the version of the QNN SDK that exported the model
  FOLDER: the folder that you pushed them to

cause: |
  The model, the runtime and the QNN libraries on the device do not all come from the same QNN SDK version.
  {% if part and found %}The {% if part == "Stub" %}Stub{% else %}Skel{% endif %} library that was loaded is {{ found }}; the rest of QNN is {{ expected }}.{% elif newer %}The model was compiled with a newer SDK than the one that runs it.{% elif found and expected %}The loaded library has API version {{ found }}; the runtime was built for {{ expected }}.{% endif %}

steps:
  - when: newer and report.setting not in ["android-app", "wrapper"]
    do: Put the libraries of the SDK that exported the model on the device, or export again with the device's older SDK.
  - when: format
    do: Export with the QNN SDK version that this release's docs name, or build a newer runtime against the SDK that exported the model.
    last: true
  - when: report.setting in ["android-app", "wrapper"]
    do: |
      Take every QNN library in the app from the SDK version that exported the model, and remove other copies from `jniLibs`:

      ```kotlin
      implementation("com.qualcomm.qti:qnn-runtime:{{ expected if part and expected else "<SDK_VERSION>" }}")
      ```
    last: true
  - when: not newer
    do: |
      Push every `libQnn*.so` again from one SDK, Stub and Skel included, and put that folder first. Some phones carry older copies of their own, which are loaded otherwise:

      ```sh
      export LD_LIBRARY_PATH=<FOLDER> ADSP_LIBRARY_PATH=<FOLDER>
      ```
  - when: newer
    do: If you have pushed those libraries, put their folder first on `LD_LIBRARY_PATH` and `ADSP_LIBRARY_PATH`. Some phones carry older copies of their own.
    folded: true
  - when: not (part or newer)
    do: Build the runtime against that same SDK. After changing `QNN_SDK_ROOT`, change `LD_LIBRARY_PATH` on the host too, and export again.

more: |
  `adb shell "find /vendor /odm -name 'libQnn*' 2>/dev/null"` shows the phone's own copies.{% if not part %} QNN's API version is numbered apart from its SDK version.{% endif %}

ask: |
  {% if sdk %}Do the `.pte` and the `libQnn*.so` files on the device both come from QNN SDK {{ sdk }}?{% else %}Do the `libQnn*.so` files on the device come from the QNN SDK version that exported the `.pte`?{% endif %} Older libraries cannot read a newer model.

sources:
  - https://github.com/pytorch/executorch/blob/v1.4.1/backends/qualcomm/runtime/backends/QnnBackendCommon.cpp
  - https://github.com/pytorch/executorch/blob/v1.4.1/docs/source/backends-qualcomm.md

examples:
  match:
    - text: |
        [ERROR] [Qnn ExecuTorch]:  <E> Skel lib id mismatch: expected (v2.37.0.250724175447_124859), detected (v2.31.0.250130151446_114721)
        [ERROR] [Qnn ExecuTorch]:  <E> Failed to load skel, error: 1008
      basis: certain
      facts: {expected: 2.37.0, found: 2.31.0}
    - text: "at org.pytorch.executorch.Module.load\nE [Qnn ExecuTorch]: QnnDsp <E> Using newer context binary on old SDK"
      basis: certain
      says: [qnn-runtime]
    - "[ERROR] [Qnn ExecuTorch]: Qnn API version 1.9.0 is not supported. The minimum supported version is 2.20.0."
    - |
      [WARNING] [Qnn ExecuTorch]: Qnn API version 2.19.0 is mismatched. The minimum supported version is 2.27.0.
      [ERROR] [Qnn ExecuTorch]: Can't create context from binary. Error 5000.
    - text: "[WARNING] [Qnn ExecuTorch]: Unknown QNN BinaryInfo version 3."
      basis: likely
    - text: "[ERROR] [Qnn ExecuTorch]: QnnDsp <E> Can't read future blob. Newest blob version supported: 3.2.0. Current blob version: 3.3.3."
      basis: certain
      says: [newer SDK]
  ask:
    - text: "With QNN SDK 2.37.0:\n[ERROR] [Qnn ExecuTorch]: Failed to interpret QNN context binary. Error code 30010."
      says: [both come from QNN SDK 2.37.0]
  no_match:
    - "[WARNING] [Qnn ExecuTorch]: Qnn API version 2.19.0 is mismatched. The minimum supported version is 2.27.0."
    - "[WARNING] [Qnn ExecuTorch]: Qnn API version 2.27.0 is used. The version is tested against 2.21.0."
