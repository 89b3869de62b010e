id: lowering-pass-failed
title: A graph pass failed during lowering
kind: limitation
area: export
basis: likely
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
  - do: '{% if report.newest_failing is since kernel(none).newest %}Cut{% else %}Try the newest release, and cut{% endif %} the model down to the smallest module that still fails.'

ask: |
  **{% if step %}ExecuTorch's pass {{ step }}{% else %}One of ExecuTorch's passes{% endif %} could not handle this model{% if node %}, at the node {{ node }}{% endif %}.**
  {%- if not shows_the_cause %} This message only wraps the real error. Please paste the traceback above it too, which ends before "The above exception was the direct cause".
  {%- else %} A pass should either handle a graph or leave it alone, so this is likely a gap in ExecuTorch.
  {%- if not (shows_a_model or owner.export in ("project", "library")) %} Which is the smallest module that still fails?
  {%- elif report.newest_failing is before kernel(none).newest %} Does it still fail on {{ kernel(none).newest }}?{% endif %}
  {%- endif +%}

sources:
  - https://github.com/pytorch/executorch/blob/v1.4.1/exir/pass_manager.py

examples:
  match: []
  ask:
    - text: "Exception: An error occurred when running the 'FuseBatchNorm' pass after the following passes: []"
      says: [traceback above it]
    - text: "KeyError: 'val'\n\nThe above exception was the direct cause of the following exception:\n\nException: An error occurred when running the 'FuseBatchNorm' pass after the following passes: []"
      says: [smallest module]
      never: [traceback above it]
  no_match:
    - "Exception: An error occurred when running the 'FuseBatchNorm' pass after the following passes: ['RemoveClone']"
