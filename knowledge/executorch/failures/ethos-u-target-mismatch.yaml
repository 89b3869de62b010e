id: ethos-u-target-mismatch
title: The model was compiled for another Ethos-U configuration
kind: usage
area: backend

patterns:
  - 'NPU (?:config|arch(?:itecture)?) mismatch[.:] npu\.'
  - match: 'Ethos-U invocation failed error'
    weak: true

details:
  - 'npu\.macs_per_cc=(?P<npu_log2>\d{1,2}), optimizer\.macs_per_cc=(?P<model_log2>\d{1,2})\b'

clues:
  family: ['(?i)ethos[-_ ]?u(?P<value>55|65|85)']

let:
  # The driver prints the base-2 logarithm of the number of MACs.
  sizes: {"5": 32, "6": 64, "7": 128, "8": 256, "9": 512, "10": 1024, "11": 2048}
  npu_macs: sizes.get(npu_log2) if npu_log2 != model_log2
  model_macs: sizes.get(model_log2)

placeholders:
  MODEL: the NPU's model number, 55, 65 or 85
  MACS: its number of MACs, from the board's data sheet

cause: |
  The model was compiled for another Ethos-U variant than the one that runs it, so the driver refuses it.
  {% if npu_macs and model_macs %}The NPU has {{ npu_macs }} MACs, and the model was built for {{ model_macs }}. (The log prints powers of two.){% endif %}

steps:
  - do: |
      Export again for the NPU's exact model and size{% if report.version is before "1.0.0" %}, with the example scripts' `--target=ethos-u{{ family if family and npu_macs else "<MODEL>" }}-{{ npu_macs or "<MACS>" }}`.{% else %}. The example scripts take the same text as `--target`:

      ```python
      EthosUCompileSpec("ethos-u{{ family if family and npu_macs else "<MODEL>" }}-{{ npu_macs or "<MACS>" }}")
      ```
      {% endif %}
  - do: On a simulator (FVP), you can instead set its `num_macs` to match the model. Build the runner for the same target.
    folded: true

ask: |
  Which Ethos-U does the board have (model and number of MACs), which target was the `.pte` exported for, and what does the Ethos-U driver log just before this line?

sources:
  - https://github.com/pytorch/executorch/blob/v1.4.1/backends/arm/runtime/EthosUBackend_Cortex_M.cpp
  - https://github.com/pytorch/executorch/blob/v1.4.1/backends/arm/ethosu/compile_spec.py

examples:
  match:
    - "E: NPU config mismatch. npu.macs_per_cc=8, optimizer.macs_per_cc=7"
    - "E: NPU arch mismatch. npu.arch=2.0.0, optimizer.arch=1.0.6"
    - text: "On an Ethos-U85: NPU config mismatch. npu.macs_per_cc=9, optimizer.macs_per_cc=8"
      says: [has 512 MACs, ethos-u85-512]
  no_match:
    - "E [executorch:EthosUBackend.cpp:116] Ethos-U invocation failed error (-1)"
