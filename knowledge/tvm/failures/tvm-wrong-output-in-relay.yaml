id: tvm-wrong-output-in-relay
title: Wrong output from Relay, which TVM no longer has
kind: limitation
area: export
basis: likely

patterns:
  - symptom: wrong-output
    match: '\b(?:Relay\b|relay\.(?:build|frontend))'
    when: report.version is before "0.20.0"
    weak: true

cause: |
  The model is compiled with Relay, which TVM removed in 0.20.

steps:
  - do: Try the model on a current release, with Relax.

ask: |
  **This uses Relay, which TVM removed in 0.20,** so a fault in it will not be mended. Does the output still differ on a current release, with the model imported through `tvm.relax.frontend`?

sources:
  - https://github.com/apache/tvm/blob/v0.20.0/python/tvm/__init__.py

examples:
  match: []
  ask:
    - text: "With TVM 0.12.0 and relay.build, the model gives wrong results."
      says: [tvm.relax.frontend]
  no_match:
    - "With TVM 0.12.0 and relay.build, the model gives wrong results."
