id: program-too-large
title: The .pte is larger than expected
kind: limitation
area: export
basis: likely

patterns:
  - symptom: large-program
    weak: true

cause: |
  The `.pte` is larger than its weights should make it.

steps:
  - do: Find out whether the weights are stored in the dtype that you meant.

ask: |
  **What decides the size is the dtype in which the weights end up in the file.** Quantized weights that no backend takes can be folded back into floats, and a weight that two partitions or methods use can be stored twice. {% if owner.export in ("project", "library") %}How many parameters does the model have, and to how many bits did you ask for them to be quantized?{% else %}Which operators did the backend take? This prints them, after lowering:

  ```python
  from executorch.devtools.backend_debug import get_delegation_info

  info = get_delegation_info(edge.exported_program().graph_module)
  print(info.get_summary(), info.get_operator_delegation_dataframe().to_string())
  ```
  {% endif +%}

sources:
  - https://github.com/pytorch/executorch/blob/v1.4.1/docs/source/debug-backend-delegate.md

examples:
  match: []
  ask:
    - text: "Something is wrong, as the .pte is three times larger than the checkpoint."
      says: [get_delegation_info]
    - text: "The .pte is too large.\n```\npython -m examples.models.llama.export_llama -X\n```"
      never: [get_delegation_info]
  no_match:
    - "Something is wrong, as the .pte is three times larger than the checkpoint."
