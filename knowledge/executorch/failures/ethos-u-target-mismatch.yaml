id: ethos-u-target-mismatch
title: The model was compiled for another Ethos-U configuration
kind: usage
area: backend

basis:
  # The project's run.sh sets up both the export and the simulator, so there the mismatch may be its
  # own.
  certain: owner.export != "library" and not one_script

patterns:
  - 'NPU (?:config|arch(?:itecture)?) mismatch[.:] npu\.'
  - match: 'Ethos-U invocation failed error'
    unless: ['(?m)^E: \w']
    weak: true

details:
  - 'npu\.macs_per_cc=(?P<npu_log2>\d{1,2}), optimizer\.macs_per_cc=(?P<model_log2>\d{1,2})\b'

clues:
  family: ['(?i)ethos[-_ ]?u(?P<value>55|65|85)']
  other_family: ['npu\.(?:product|arch)=']
  one_script: ['\brun\.sh\b.*--target|examples/arm/run\.sh']

let:
  # The driver prints the base-2 logarithm of the number of MACs.
  sizes: {"5": 32, "6": 64, "7": 128, "8": 256, "9": 512, "10": 1024, "11": 2048}
  npu_macs: sizes.get(npu_log2) if npu_log2 != model_log2
  model_macs: sizes.get(model_log2)
  # Where the families differ, the one that the report names may be the export's.
  target: '"ethos-u" ~ (family if family and npu_macs and not other_family else "<MODEL>") ~ "-" ~ (npu_macs or "<MACS>")'

placeholders:
  MODEL: the NPU's model number, 55, 65 or 85
  MACS: its number of MACs, from the board's data sheet

cause: |
  The model was compiled for another Ethos-U variant than the one that runs it, so the driver refuses it.
  {% if npu_macs and model_macs %}The NPU has {{ npu_macs }} MACs, and the model was built for {{ model_macs }}. (The log prints powers of two.){% endif %}

steps:
  - do: |
      Export again for the NPU's exact model and size{% if owner.export == "project" or report.version is before "1.0.0" %}, with the example scripts' `--target={{ target }}`.{% else %}. The example scripts take the same text as `--target`:

      ```python
      EthosUCompileSpec("{{ target }}")
      ```
      {% endif %}
  - do: On a simulator (FVP), you can instead set its `num_macs` to match the model. Build the runner for the same target.
    folded: true

ask: |
  What does the Ethos-U driver log just before this line? Its lines start with `E:`, and tell a model that was compiled for another NPU (`NPU config mismatch`) from a misplaced buffer (`not aligned`).

sources:
  - https://github.com/pytorch/executorch/blob/v1.4.1/backends/arm/runtime/EthosUBackend_Cortex_M.cpp
  - https://github.com/pytorch/executorch/blob/v1.4.1/backends/arm/ethosu/compile_spec.py

examples:
  match:
    - text: "E: NPU config mismatch. npu.macs_per_cc=8, optimizer.macs_per_cc=7"
      basis: certain
    - "E: NPU arch mismatch. npu.arch=2.0.0, optimizer.arch=1.0.6"
    - text: "On an Ethos-U85: NPU config mismatch. npu.macs_per_cc=9, optimizer.macs_per_cc=8"
      says: [has 512 MACs, ethos-u85-512]
    - text: "```\n./examples/arm/run.sh --model_name=mv2 --target=ethos-u55-128\nE: NPU config mismatch. npu.macs_per_cc=8, optimizer.macs_per_cc=7\n```"
      basis: likely
      never: [EthosUCompileSpec]
    - text: "Exported for ethos-u55-128.\nE: NPU config mismatch. npu.product=1, optimizer.product=0\nE: NPU config mismatch. npu.macs_per_cc=8, optimizer.macs_per_cc=7"
      says: [ethos-u<MODEL>-256]
    - text: |
        ```
        $ python -m examples.arm.aot_arm_compiler -m mv2 --delegate --target=ethos-u55-128
        ```
        ```
        E: NPU config mismatch. npu.macs_per_cc=8, optimizer.macs_per_cc=7
        ```
      basis: certain
  ask:
    - "E [executorch:EthosUBackend.cpp:116] Ethos-U invocation failed error (-1)"
  no_match:
    - "E [executorch:EthosUBackend.cpp:116] Ethos-U invocation failed error (-1)"
