id: slow-debug-build
title: The model is slow, on a runtime built for debugging
kind: usage
area: build

patterns:
  - symptom: slow
    with: ['(?P<option>CMAKE_BUILD_TYPE(?:=|[ ]+:[ ])Debug\b|--preset \S*debug)']
    unless: ['CMAKE_BUILD_TYPE=Release']

clues:
  timing: ['(?i)\d[ ]?(?:ms|tok(?:en)?s?(?:/| per )s\w*)\b|\b(?:inference|forward)\b']

basis:
  # What is slow may be the build or the export, so the report must show a run.
  certain: owner.call or timing

cause: |
  This runtime is a debug build, with the compiler's optimizations off.
  {% if option %}The report shows {{ option }}.{% endif %}

steps:
  - do: Build it again in an empty folder, with `-DCMAKE_BUILD_TYPE=Release`, before you measure.

sources:
  - https://github.com/pytorch/executorch/blob/v1.4.1/docs/source/using-executorch-faqs.md#inference-is-slow--performance-troubleshooting

examples:
  match:
    - text: "My model runs slower than in PyTorch.\n```\ncmake -DCMAKE_BUILD_TYPE=Debug -B out\n```"
      basis: likely
    - text: "Inference is very slow, about 900 ms for one image.\n```\ncmake -DCMAKE_BUILD_TYPE=Debug -B out\n```"
      basis: certain
  no_match:
    - "It does not link.\n```\ncmake -DCMAKE_BUILD_TYPE=Debug -B out\n```"
