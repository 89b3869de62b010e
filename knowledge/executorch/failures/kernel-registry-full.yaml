id: kernel-registry-full
title: More kernels are linked than the registry holds
kind: usage
area: runtime
statuses: [0x15]
outranks: [runtime-not-initialized]
basis:
  # A prebuilt package, or one of the project's own builds, may have chosen too low a limit.
  certain: >-
    report.setting not in ["python", "android-app", "ios-app", "wrapper"] and (sets_the_limit or
    owner.build == "reporter")

patterns:
  - 'kernels to be registered is larger than the limit(?: (?P<limit>\d+)\. (?P<registered>\d+) kernels are already registered and we.re trying to register another (?P<added>\d+))?'
  - 'Kernel registration failed with error 21\b'
  - status: 0x15

derive:
  needed: registered | int + added | int if added else none

clues:
  sets_the_limit: ['MAX_KERNEL_NUM=\d']

placeholders:
  COUNT: a number above the count of all kernels that the binary links, the built-in primitive operators included

# By the log's own numbers, the kernels fit.
project_fault: needed and needed | int <= limit | int

cause: |
  The runtime's registry of kernels, which has a fixed size, is full.
  {% if needed %}
  It has room for {{ limit }}, and needs at least {{ needed }}.
  {% endif %}

steps:
  - do: |
      Configure ExecuTorch with a larger limit, and build it again:

      ```sh
      cmake -B cmake-out -DMAX_KERNEL_NUM={{ needed | int * 2 if needed else "<COUNT>" }}
      ```
      {% if needed %}

      That is twice the number in the log, to leave room for kernel libraries that register later.
      {% endif %}

sources:
  - https://github.com/pytorch/executorch/blob/v1.4.1/runtime/kernel/operator_registry.cpp#L24-L45

examples:
  match:
    - text: "The total number of kernels to be registered is larger than the limit 30. 24 kernels are already registered and we're trying to register another 11 kernels."
      facts: {limit: 30, needed: 35}
      says: [at least 35, MAX_KERNEL_NUM]
    - "Kernel registration failed with error 21, see error log for details."
    - "Registering the kernels for my model failed with error 0x15"
    - text: |
        ```
        cmake -B cmake-out -DMAX_KERNEL_NUM=30
        ```
        The total number of kernels to be registered is larger than the limit 30. 24 kernels are already registered and we're trying to register another 9 kernels.
      basis: certain
      says: [MAX_KERNEL_NUM=66]
    - text: "The total number of kernels to be registered is larger than the limit 30. 24 kernels are already registered and we're trying to register another 6 kernels."
      basis: likely
      says: [bug in ExecuTorch itself]
  no_match:
    - "Kernel registration failed with error 22, see error log for details."
