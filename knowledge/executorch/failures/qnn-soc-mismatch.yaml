id: qnn-soc-mismatch
title: The model was compiled for another Snapdragon chip
kind: usage
area: backend

patterns:
  - 'Request feature arch with value (?P<built>\d\d) unsupported'
  - match: 'Request feature vtcm size with value \d+ unsupported'
    facts: {feature: vtcm}
  - match: 'No Snapdragon SOC detected|Unsupported (?:SnapdragonModel|SoC model)\b'
    with: ['Qnn|QNN']
    facts: {feature: chip}
  # In the reporter's words: the model is for one chip or Hexagon version, the device is another.
  - match: '(?i)(?:model|pte|binary|it) (?:\w+ ){0,2}(?:wants|needs|requires|expects|targets|(?:built|compiled|exported|generated) (?:for|with)) (?:an? |the )?(?:HTP |Hexagon )?(?P<wanted>v[678]\d|S[MA]8\d\d\d)\b.*\b(?:but|while|whereas|although|yet)\b.*?\b(?P<present>v[678]\d|S[MA]8\d\d\d)\b'
    with: &qnn_fails ['Qnn|QNN', '(?i)\bfail|\berror|\bcrash|(?:not|n''t) (?:load|run|work)']
    unless: ['has incorrect Value \d']
    when: &another_chip wanted | lower != present | lower and wanted | length == present | length
  - match: '(?i)\b(?:built|compiled|exported) for (?:an? |the )?(?P<wanted>v[678]\d|S[MA]8\d\d\d)\b.*\b(?:run(?:s|ning)?|deploy\w*|load(?:s|ing)?|fails) (?:it )?on (?:an? |the |my )?(?P<present>v[678]\d|S[MA]8\d\d\d)\b'
    with: *qnn_fails
    unless: ['has incorrect Value \d']
    when: *another_chip

details:
  - '\b(?P<soc>S[MA]8\d\d\d|QC[MS]\d{4}) (?:phone|device|board)'
  - '(?i:phone|device|board|run(?:s|ning)?(?: it)? on)(?: is| has|:)? (?:an? |my |the )?(?P<soc>S[MA]8\d\d\d|QC[MS]\d{4})\b'

clues:
  script: ['(?i)export_llama|llama|examples[./]qualcomm']

let:
  chip: soc or (present | upper if present is matching "(?i)^S")

placeholders:
  CHIP: what `adb shell getprop ro.soc.model` prints

cause: |
  {% if feature == "chip" %}
  This QNN SDK does not recognise the device's chip.
  {% else %}
  The model was compiled for another Snapdragon chip than the one that runs it.
  {% if built %}It asks for Hexagon V{{ built }}, which this device does not have.{% elif feature == "vtcm" %}It asks for more on-chip memory (VTCM) than this device has.{% elif wanted %}It is for {{ wanted }}, and the device has {{ present }}.{% endif %}
  {% endif %}

steps:
  - when: feature == "chip"
    do: Use the newest QNN SDK, for both the export and the device's libraries. The chip must also be in ExecuTorch's `QcomChipset`; `adb shell getprop ro.soc.model` names it.
    last: true
  - when: script
    do: Export again for the device's chip. `export_llama` takes `--soc_model {{ chip or "<CHIP>" }}` from 0.4 on, and assumes SM8650 without it. The scripts in `examples/qualcomm` take it as `-m`.
    last: true
  - do: |
      Export again for the device's chip:

      ```python
      specs = generate_qnn_executorch_compiler_spec(
          soc_model=QcomChipset.{{ chip or "<CHIP>" }},
          backend_options=backend_options,
      )
      ```

more: |
  {% include "qnn-chips.md" %}

sources:
  - https://github.com/pytorch/executorch/blob/v1.4.1/backends/qualcomm/serialization/qc_schema.py
  - https://github.com/pytorch/executorch/blob/v1.4.1/examples/models/llama/export_llama_lib.py

examples:
  match:
    - text: "My phone is an SM8475.\n[ERROR] [Qnn ExecuTorch]:  <E> Request feature arch with value 73 unsupported"
      says: [V73, QcomChipset.SM8475]
    - "E [Qnn ExecuTorch]: QnnDsp <E> Request feature vtcm size with value 8388608 unsupported"
    - "[ERROR] [Qnn ExecuTorch]: QnnDsp <E> No Snapdragon SOC detected"
    - "QNN fails to load: the pte was compiled for SM8750 but my tablet has an SM8650."
    - "A QNN model that was compiled for SM8750 fails on my SM8450"
  no_match:
    - "[WARNING] [Qnn ExecuTorch]:  <W> Arch 68 set by custom config is different from arch associated with SoC 57, will overwrite it to 75"
    - "QNN fails: the model was exported for SM8650, but it crashes on my SM8650."
