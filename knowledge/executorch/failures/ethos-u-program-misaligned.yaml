id: ethos-u-program-misaligned
title: The program is not aligned for the Ethos-U
kind: usage
area: backend

patterns:
  - '[Vv]ela bin (?:ptr )?not aligned to 16 bytes'
  - '(?:Command stream|Base) addr.* not aligned to 16 bytes'

cause: |
  The Ethos-U reads the program in place and needs its buffers on 16-byte boundaries, and one of them is not.

steps:
  - do: |
      Align the array that holds the `.pte`, as `pte_to_header.py` does:

      ```c
      __attribute__((aligned(16))) unsigned char model_pte[] = { /* ... */ };
      ```

      If you flash or copy the file to an address of your own, make that a multiple of 16.
  - do: Align the allocators' pools to 16 bytes too, since the NPU's scratch buffer comes from one of them.

sources:
  - https://github.com/pytorch/executorch/blob/v1.4.1/backends/arm/runtime/VelaBinStream.cpp
  - https://github.com/pytorch/executorch/blob/v1.4.1/examples/arm/executor_runner/pte_to_header.py

examples:
  match:
    - "E [executorch:VelaBinStream.cpp:34] Vela bin ptr not aligned to 16 bytes: 0x70000b24"
    - "E: Command stream addr 0x90001238 not aligned to 16 bytes"
  no_match:
    - "E [executorch:VelaBinStream.cpp:43] Incorrect header in vela_bin_stream"
