id: nothing-delegated
title: The model is slow, and runs on no backend
kind: usage
area: export

patterns:
  - symptom: slow
    when: program and not program.delegates
  - symptom: slow
    match: '\bto_edge\w*\('
    with: ['\.to_executorch\(']
    # Not XNNPACK as a bare word: every list of versions has "Is XNNPACK available".
    unless: ['(?i)partitioner|to_backend|delegat|(?:[._-]|(?:with|to|on|the|using|use|for) )xnnpack|xnnpack[_./]\w', '(?i)\b(?:load(?:ing)?|export(?:ing)?|lowering)\W+(?:\S+ ){0,3}slow']

clues:
  measures_kernels: ['(?i)\b(?:portable|optimized)[-_\s](?:\w+ )?(?:kernel|op)|\bop_\w+\.cpp']

basis:
  # Someone who reports a slow CPU kernel leaves the backend out on purpose.
  certain: owner.export == "reporter" and not measures_kernels
  proved: program and not program.delegates and not measures_kernels

cause: |
  Nothing in this model is handed to a backend.
  Every operator then runs on the plain CPU kernels, many of which are written to be small and portable, not fast.

steps:
  - do: |
      Lower it to XNNPACK, the CPU backend that the published Android, iOS and Python packages include:

      ```python
      from executorch.backends.xnnpack.partition.xnnpack_partitioner import XnnpackPartitioner
      from executorch.exir import to_edge_transform_and_lower

      edge = to_edge_transform_and_lower(program, partitioner=[XnnpackPartitioner()])
      ```
    when: report.setting != "embedded"
  - when: report.setting == "embedded"
    do: Quantize it and lower it to the backend for your chip, such as Cortex-M or Ethos-U.
  - when: report.setting in ["cpp", "runner", "adb-shell", "embedded"]
    tried: ['CMAKE_BUILD_TYPE=Release']
    do: Build the runtime with `-DCMAKE_BUILD_TYPE=Release`.

sources:
  - https://github.com/pytorch/executorch/blob/v1.4.1/docs/source/using-executorch-faqs.md#inference-is-slow--performance-troubleshooting

examples:
  match:
    - text: "A problem on my phone\n\nInference is very slow.\n```\nprogram = to_edge(exported).to_executorch()\n```"
      basis: certain
    - "My model is very slow.\n```\nto_edge(program).to_executorch()\n```\nIs XNNPACK available: True"
    - text: "Inference is very slow on my Cortex-M55 board.\n```\nprogram = to_edge(exported).to_executorch()\n```"
      says: [Ethos-U, CMAKE_BUILD_TYPE=Release]
    - text: "A problem with cumsum\n\nIts portable kernel is very slow.\n```\nprogram = to_edge(exported).to_executorch()\n```\nI time it like this:\n```\n$ cmake -DCMAKE_BUILD_TYPE=Release ..\n$ ./executor_runner --model_path m.pte\n```"
      basis: likely
    - text: "Inference is very slow.\n```\nprogram = to_edge(exported).to_executorch()\n```\nI thought that the package has XNNPACK."
      basis: certain
  no_match:
    - "A problem with speech\n\nThe voice is slow.\n```\nprogram = to_edge(exported).to_executorch()\n```"
    - "Inference is very slow.\n```\nprogram = to_edge(exported).to_backend(VulkanPartitioner()).to_executorch()\n```"
