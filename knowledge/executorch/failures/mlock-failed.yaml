id: mlock-failed
title: The locked-memory limit stops the load
kind: usage
area: runtime
drilled: true
outranks: [program-file-invalid, program-file-unreadable, method-not-found]
basis: certain

patterns:
  - '\bmlock\((?:0x)?[0-9a-fA-F]+, (?P<size>\d+)\) failed'
  - '\bmlock(?:\([^)\n]*\))? (?:failed|fails)\b'

unless: ['Ignoring mlock']

cause: |
  The loader tried to lock the model's pages in RAM, and the system refused.
  {% if size %}
  It asked for {{ size }} bytes, and a process may usually lock very little (`ulimit -l`).
  {% endif %}

steps:
  - when: report.setting == "android-app"
    do: Load the model without locking it, with `Module.load(path, Module.LOAD_MODE_MMAP)`.
    last: true
  - when: report.setting != "python"
    do: |
      Load the model without insisting on the lock (with `MmapDataLoader`, pass `MlockConfig::NoMlock`):

      ```cpp
      Module module(path, Module::{% if report.version is before "0.4.0" %}MlockConfig::NoMlock{% else %}LoadMode::MmapUseMlockIgnoreErrors{% endif %});
      ```
  - when: report.platform not in ["android", "ios"] or report.setting == "python"
    do: Raise the limit, with `ulimit -l unlimited` (in Docker, `--ulimit memlock=-1`).

sources:
  - https://github.com/pytorch/executorch/blob/v1.4.1/extension/data_loader/mmap_data_loader.cpp
  - https://github.com/pytorch/executorch/blob/v1.4.1/extension/module/module.h#L50-L61

examples:
  match:
    - text: "E executorch:mmap_data_loader.cpp:224] File net.pte (off=0x0): mlock(0x7f1200000000, 90112000) failed: Cannot allocate memory (12)"
      facts: {size: 90112000}
      says: [MmapUseMlockIgnoreErrors]
    - text: "org.pytorch.executorch.Module logs: File /data/net.pte: mlock(0x71a000, 4096000) failed: Out of memory (12)"
      says: [LOAD_MODE_MMAP]
  no_match:
    - "Ignoring mlock error for file net.pte (off=0x0): mlock(0x7f1200000000, 90112000) failed: Cannot allocate memory (12)"
