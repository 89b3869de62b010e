id: mlock-failed
title: The locked-memory limit stops the load
kind: usage
area: runtime
outranks: [program-file-invalid, program-file-unreadable, method-not-found]

patterns:
  - '\bmlock\((?:0x)?[0-9a-fA-F]+, (?P<size>\d+)\) failed'
  - '\bmlock(?:\([^)\n]*\))? (?:failed|fails)\b'

unless: ['Ignoring mlock']

cause: |
  The loader tried to lock the model's pages in RAM, and the system refused.
  {% if size %}
  It asked for {{ size }} bytes, and a process may usually lock very little (`ulimit -l`).
  {% endif %}

fix: |
  load the model without locking it:

  {% if report.api == "java" %}
  ```java
  Module module = Module.load(path, Module.LOAD_MODE_MMAP);
  ```
  {% elif report.version is before "0.4.0" %}
  ```cpp
  Module module(path, Module::MlockConfig::NoMlock);
  ```
  {% else %}
  ```cpp
  Module module(path, Module::LoadMode::MmapUseMlockIgnoreErrors);
  ```
  {% endif %}

  With `MmapDataLoader`, pass `MlockConfig::NoMlock`. On Linux you can raise the limit instead, with `ulimit -l unlimited` (in Docker, `--ulimit memlock=-1`).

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
