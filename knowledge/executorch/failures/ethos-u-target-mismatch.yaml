id: ethos-u-target-mismatch
title: The model was compiled for another Ethos-U configuration
kind: usage
area: backend
patterns:
  - 'NPU (?:config|arch(?:itecture)?) mismatch[.:] npu\.'
  - match: 'Ethos-U invocation failed error'
    weak: true
cause: |
  The model was compiled for another Ethos-U variant than the one that runs it, so the driver refuses it.
fix: |
  export for the NPU's exact model and number of MACs:

  ```python
  EthosUCompileSpec("ethos-u55-128")  # or such as ethos-u55-256, ethos-u85-256
  ```

  The example scripts take it as `--target`. Build the runner for the same target, and on a simulator (FVP) set its `num_macs` to match.
ask: |
  Which Ethos-U does the board have (model and number of MACs), which target was the `.pte` exported for, and what does the Ethos-U driver log just before this line?
sources:
  - https://github.com/pytorch/executorch/blob/v1.4.1/backends/arm/runtime/EthosUBackend_Cortex_M.cpp
  - https://github.com/pytorch/executorch/blob/v1.4.1/backends/arm/ethosu/compile_spec.py
examples:
  match:
    - "E: NPU config mismatch. npu.macs_per_cc=8, optimizer.macs_per_cc=7"
    - "E: NPU arch mismatch. npu.arch=2.0.0, optimizer.arch=1.0.6"
  no_match:
    - "E [executorch:EthosUBackend.cpp:116] Ethos-U invocation failed error (-1)"
