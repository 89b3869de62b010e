id: slow-inference
title: The model runs slower than expected
kind: limitation
area: runtime
basis: likely

patterns:
  - symptom: slow
    weak: true
    when: report.setting != "wrapper"
    unless: &another_matter
      - '(?i)delegation_info|delegated (?:nodes|subgraphs)|occurrences_in_|etdump|profil(?:e|er|ing)\b|\baten(?:::|\.)\w+'
      - '(?i)\b(?:export|lowering|build|install|CI|tests?|import)(?:ing)? (?:\w+ ){0,2}slow'
      - '(?i)\b(?:load(?:ing|_method)?|init\w*|start-?up|download\w*)\W+(?:\S+ ){0,5}(?:slow|takes)|\bslow (?:\w+ )?(?:load|init|start)'
  # A wrapper's ready-made models are not the reporter's to lower.
  - symptom: slow
    weak: true
    with: ['to_edge|to_executorch|useExecutorchModule|(?i:\b(?:I|we) exported\b)']
    unless: *another_matter

cause: |
  The model runs slower than expected.

steps:
  - do: Find out how much of it a backend runs, with `get_delegation_info` from `executorch.devtools.backend_debug`.

ask: |
  **What decides the speed is how much of the model a backend runs.** Please add this after lowering, and paste what it prints:

  ```python
  from executorch.devtools.backend_debug import get_delegation_info

  info = get_delegation_info(edge.exported_program().graph_module)
  print(info.get_summary(), info.get_operator_delegation_dataframe().to_string())
  ```

  A convolution or a matrix product that is not delegated explains most cases.{% if report.setting in ["cpp", "runner", "adb-shell", "unknown"] %} The other usual cause is a runtime built without `-DCMAKE_BUILD_TYPE=Release`.{% endif %} The [FAQ](https://github.com/pytorch/executorch/blob/v1.4.1/docs/source/using-executorch-faqs.md#inference-is-slow--performance-troubleshooting) has the rest.

sources:
  - https://github.com/pytorch/executorch/blob/v1.4.1/docs/source/using-executorch-faqs.md#inference-is-slow--performance-troubleshooting

examples:
  match: []
  ask:
    - text: "On my phone the model is much slower than with TFLite."
      says: [get_delegation_info]
  no_match:
    - "With react-native-executorch, the model that I exported is very slow."
    - "The model is very slow, and the profile shows that one convolution takes most of the time."
