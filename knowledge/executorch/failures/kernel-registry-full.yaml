id: kernel-registry-full
title: More kernels are linked than the registry holds
kind: usage
area: runtime
statuses: [0x15]
outranks: [runtime-not-initialized]

patterns:
  - 'kernels to be registered is larger than the limit(?: (?P<limit>\d+)\. (?P<registered>\d+) kernels are already registered and we.re trying to register another (?P<added>\d+))?'
  - 'Kernel registration failed with error 21\b'
  - status: 0x15

derive:
  needed: registered | int + added | int if added else none

cause: |
  The binary links more kernels than the runtime's fixed-size registry holds.
  {% if needed %}
  It has room for {{ limit }}, and needs at least {{ needed }}.
  {% endif %}

fix: |
  configure ExecuTorch with a larger limit, and build it again:

  ```sh
  cmake -B cmake-out -DMAX_KERNEL_NUM={{ needed or 2000 }}
  ```

  The count includes the built-in primitive operators and every kernel library that registers later, so leave some room. A selective build sizes the registry for its own list, and needs this flag if you link further kernels.

sources:
  - https://github.com/pytorch/executorch/blob/v1.4.1/runtime/kernel/operator_registry.cpp#L24-L45

examples:
  match:
    - text: "The total number of kernels to be registered is larger than the limit 30. 24 kernels are already registered and we're trying to register another 11 kernels."
      facts: {limit: 30, needed: 35}
      says: [MAX_KERNEL_NUM=35]
    - "Kernel registration failed with error 21, see error log for details."
  no_match:
    - "Kernel registration failed with error 22, see error log for details."
