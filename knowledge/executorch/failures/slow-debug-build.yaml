id: slow-debug-build
title: The model is slow, on a runtime built for debugging
kind: usage
area: build

patterns:
  - symptom: slow
    match: 'CMAKE_BUILD_TYPE(?:=|[ ]+:[ ])Debug\b|--preset \S*debug'
    unless: ['CMAKE_BUILD_TYPE=Release']

cause: |
  This runtime is a debug build, with the compiler's optimizations off.

steps:
  - do: Build it again in an empty folder, with `-DCMAKE_BUILD_TYPE=Release`, before you measure.

sources:
  - https://github.com/pytorch/executorch/blob/v1.4.1/docs/source/using-executorch-faqs.md#inference-is-slow--performance-troubleshooting

examples:
  match:
    - "My model runs slower than in PyTorch.\n```\ncmake -DCMAKE_BUILD_TYPE=Debug -B out\n```"
  no_match:
    - "It does not link.\n```\ncmake -DCMAKE_BUILD_TYPE=Debug -B out\n```"
