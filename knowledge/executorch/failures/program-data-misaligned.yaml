id: program-data-misaligned
title: The model's bytes are at a misaligned address
kind: usage
area: runtime
drilled: true
statuses: [0x12]
outranks: [method-not-found]
basis:
  # A runner, a wrapper or a loader of files may hold the bytes itself. Firmware that names none of
  # them has an array of its own.
  certain: >-
    (owner.call == "reporter" or (report.setting == "embedded" and not (owner.call or owner.build ==
    "project"))) and not (aligns or loads_a_file)

patterns:
  - '(?:Program|FlatTensor) data \S+ must be aligned to (?P<alignment>\d+)'

clues:
  aligns: ['alignas\(|aligned\(']
  loads_a_file: ['\b(?:File|Mmap)DataLoader\b|\bModule \w+\("']

placeholders:
  BYTES: the bytes that the array has now

# The Python bindings place the bytes themselves.
project_fault: report.setting == "python"

cause: |
  The model's bytes start at an address that is not aligned{% if alignment %} to {{ alignment }} bytes{% endif %}.
  The runtime reads them in place, and a plain byte array may start anywhere.

steps:
  - tried: ['alignas\(|aligned\(']
    do: |
      Align the array that holds the model, which `xxd -i` does not do:

      ```cpp
      alignas(16) const uint8_t model_pte[] = {<BYTES>};
      ```
  - do: For a model in a section of its own, align the section in the linker script. For one on the heap, use `aligned_alloc`.

sources:
  - https://github.com/pytorch/executorch/blob/v1.4.1/runtime/executor/program.cpp#L146-L153

examples:
  match:
    - text: "E executorch:program.cpp:151] Program data 0x0x20001a03 must be aligned to 8"
      facts: {alignment: 8}
      says: [alignas(16)]
    - text: |
        ```
        const unsigned char model_pte[] = {0x24, 0x00};
        ```
        E executorch:program.cpp:151] Program data 0x20001a04 must be aligned to 16
      basis: likely
    - text: |
        ```
        alignas(16) const uint8_t model_pte[] = {0x24, 0x00};
        ```
        E executorch:program.cpp:151] Program data 0x20001a04 must be aligned to 16
      basis: likely
      says: [linker script]
      never: [xxd]
    - text: |
        ```
        const unsigned char model_pte[] = {0x24, 0x00};
        auto method = program->load_method("forward", &memory);
        ```
        ```
        E executorch:program.cpp:151] Program data 0x20001a04 must be aligned to 16
        ```
      basis: certain
  no_match:
    - "Alignment 12 is not a power of 2"
