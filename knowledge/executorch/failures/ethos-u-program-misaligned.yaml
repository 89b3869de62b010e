id: ethos-u-program-misaligned
title: The program is not aligned for the Ethos-U
kind: usage
area: backend

basis:
  # The firmware places these buffers, and the project's example runner misplaced them before 1.0.
  certain: owner.call == "reporter"

patterns:
  - '[Vv]ela bin (?:ptr )?not aligned to 16 bytes'
  - 'Command stream addr.* not aligned to 16 bytes'
  - match: 'Base addr.* not aligned to 16 bytes'
    facts: {buffer: base}

cause: |
  The Ethos-U reads the program in place and needs its buffers on 16-byte boundaries, and one of them is not.

steps:
  - when: owner.call == "project"
    do: |
      {% if report.version is not since "1.0.0" %}Use the example runner of 1.0 or later, which aligns the buffers that it allocates. {% endif %}If you gave the `.pte` or a memory pool an address of your own, make that a multiple of 16.
    last: true
  - when: buffer
    do: Align the allocators' pools to 16 bytes, with `__attribute__((aligned(16)))`. The NPU's scratch buffer comes from one of them.
  - tried: ['(?:aligned|alignas)\(16\).*(?:pte|model)\w*\[|(?:pte|model)\w*\[\w*\].*aligned\(16\)']
    do: |
      Align the array that holds the `.pte`, as `pte_to_header.py` does:

      ```c
      __attribute__((aligned(16))) unsigned char model_pte[] = { /* ... */ };
      ```
  - do: If you flash or copy the `.pte` to an address of your own, make that a multiple of 16.

sources:
  - https://github.com/pytorch/executorch/blob/v1.4.1/backends/arm/runtime/VelaBinStream.cpp
  - https://github.com/pytorch/executorch/blob/v1.4.1/examples/arm/executor_runner/pte_to_header.py

examples:
  match:
    - text: "E [executorch:VelaBinStream.cpp:34] Vela bin ptr not aligned to 16 bytes: 0x70000b24"
      basis: likely
    - "E: Command stream addr 0x90001238 not aligned to 16 bytes"
    - text: "E: Base addr 1: 0x20001a08 not aligned to 16 bytes"
      says: [scratch buffer]
    - text: "```c\nalignas(16) const uint8_t model_pte[] = {0x1c};\n```\nE: Command stream addr 0x90001238 not aligned to 16 bytes"
      never: [pte_to_header.py]
    - text: "I [executorch:arm_executor_runner.cpp:590] Starting the model execution...\nE: Command stream addr 0x90001238 not aligned to 16 bytes"
      basis: likely
      never: [__attribute__]
    - text: |
        ```
        auto method = program->load_method("forward", &memory);
        ```
        ```
        E [executorch:VelaBinStream.cpp:34] Vela bin ptr not aligned to 16 bytes: 0x70000b24
        ```
      basis: certain
  no_match:
    - "E [executorch:VelaBinStream.cpp:43] Incorrect header in vela_bin_stream"
