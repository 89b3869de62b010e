id: lowering-pass-failed
title: A graph pass failed during lowering
kind: limitation
area: export
fallback: true

patterns:
  - match: 'An error occurred when running the \x27(?P<step>\w+)\x27 pass'
    weak: true

clues:
  shows_a_model: ['\bnn\.(?:Module\)|[A-Z]\w+\()']
  node: ['While executing %(?P<value>\w+) :']
  shows_the_cause: ['The above exception was the direct cause']

cause: |
  One of ExecuTorch's graph passes could not handle this model.

steps:
  - do: Try the newest release, and cut the model down to the smallest module that still fails.

ask: |
  **{% if step %}ExecuTorch's pass {{ step }}{% else %}One of ExecuTorch's passes{% endif %} could not handle this model{% if node %}, at the node {{ node }}{% endif %}.**
  {%- if shows_the_cause %} A pass should either handle a graph or leave it alone, so this is likely a gap in ExecuTorch.
  {%- else %} This message only wraps the real error. Please paste the traceback above it too, which ends before "The above exception was the direct cause".{% endif +%}

  {% if report.version is not since kernel(none).newest %}Does it still fail on the newest release? Each one teaches the passes more graphs. {% endif %}{% if shows_the_cause and not shows_a_model %}The smallest module that fails is what a maintainer needs.{% endif +%}

sources:
  - https://github.com/pytorch/executorch/blob/v1.4.1/exir/pass_manager.py

examples:
  match: []
  no_match:
    - "Exception: An error occurred when running the 'FuseBatchNorm' pass after the following passes: ['RemoveClone']"
