id: qnn-soc-mismatch
title: The model was compiled for another Snapdragon chip
kind: usage
area: backend

# If the export already names the device's chip, the exporter has ignored it or has wrong figures for it.
basis:
  certain: (built or feature == "vtcm") and not (chip and exported_for == chip)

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
  script: ['(?i)llama|export_llm|examples[./]qualcomm']
  exported_for: ['(?:QcomChipset\.|soc_model[ =]+["'']?|[ ](?:-m|--model)[ ])(?P<value>S[MA]8\d\d\d|QC[MS]\d{4})\b']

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
  - when: chip and exported_for == chip
    do: The export already names this chip, so check that the file on the device comes from that export, and that `adb shell getprop ro.soc.model` prints {{ chip }}. If both hold, the fault is not in your setup.
    last: true
  - when: owner.export == "project" or (script and not owner.export)
    do: Export again for the device's chip, with `--soc_model {{ chip or "<CHIP>" }}`. Without it, `export_llama` assumes SM8650. The scripts in `examples/qualcomm` call that option `-m` before 1.3, and `export_llm` calls it `backend.qnn.soc_model`.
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
      basis: certain
      says: [V73, QcomChipset.SM8475]
    - "E [Qnn ExecuTorch]: QnnDsp <E> Request feature vtcm size with value 8388608 unsupported"
    - text: "[ERROR] [Qnn ExecuTorch]: QnnDsp <E> No Snapdragon SOC detected"
      basis: likely
    - text: "QNN fails to load: the pte was compiled for SM8750 but my tablet has an SM8650."
      basis: likely
    - "A QNN model that was compiled for SM8750 fails on my SM8450"
    - text: "My phone is an SM8550.\n```\npython -m examples.models.llama.export_llama --qnn\n[ERROR] [Qnn ExecuTorch]:  <E> Request feature arch with value 75 unsupported\n```"
      basis: certain
      says: [--soc_model SM8550]
    - text: "My phone is an SM8550.\n```\npython -m examples.models.llama.export_llama --qnn --soc_model SM8550\n[ERROR] [Qnn ExecuTorch]:  <E> Request feature arch with value 75 unsupported\n```"
      basis: likely
      never: [Export again]
  no_match:
    - "[WARNING] [Qnn ExecuTorch]:  <W> Arch 68 set by custom config is different from arch associated with SoC 57, will overwrite it to 75"
    - "QNN fails: the model was exported for SM8650, but it crashes on my SM8650."
