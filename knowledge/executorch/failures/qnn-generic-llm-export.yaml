id: qnn-generic-llm-export
title: An LLM was lowered to QNN with the generic exporter
kind: usage
area: backend

# It rests on a symptom, which a fault in the backend or in quantization shows too.
basis:
  # Whoever has tried Qualcomm's exporter too is reporting a fault in one of them.
  certain: not knows_the_other

patterns:
  - {symptom: wrong-output, match: &generic 'export_ll(?:ama|m)\b(?:[^\n]|\\\n)*(?:--qnn\b|qnn\.enabled=True)'}
  - {symptom: slow, match: *generic, facts: {speed: slow}}
  - {symptom: large-program, match: *generic}

clues:
  knows_the_other: ['oss_scripts|(?i:static[-_ ]llama)']

cause: |
  This uses the generic LLM exporter, and Qualcomm's backend has one of its own.
  That one has a static model and quantization recipes made for the HTP.

steps:
  - tried: ['oss_scripts/llama']
    do: '{% if report.version is before "0.6.0" %}Move to a current release. {% endif %}Export with `examples/qualcomm/oss_scripts/llama/llama.py`, and run with its runner. [Its README](https://github.com/pytorch/executorch/blob/main/examples/qualcomm/oss_scripts/llama/README.md) has a command for each model.'

sources:
  - https://github.com/pytorch/executorch/blob/v1.4.1/docs/source/llm/build-run-llama3-qualcomm-ai-engine-direct-backend.md

examples:
  match:
    - text: "Llama 3.2 on the HTP\n\nIt generates gibberish.\n```\npython -m examples.models.llama.export_llama --qnn -kv\n```"
      basis: certain
    - text: "Llama 3.2 on the HTP\n\nDecoding is very slow.\n```\npython -m examples.models.llama.export_llama --qnn -kv\n```"
    - "Something is wrong, as the .pte is too large.\n```\npython -m examples.models.llama.export_llama --qnn -kv\n```"
    - "It generates gibberish with both of these.\n```\npython examples/qualcomm/oss_scripts/llama/llama.py -m SM8650\npython -m examples.models.llama.export_llama --qnn -kv\n```"
    - text: "It generates gibberish, and so does the static llama.\n```\npython -m examples.models.llama.export_llama --qnn -kv\n```"
      basis: likely
  no_match:
    - "It generates gibberish.\n```\npython -m examples.models.llama.export_llama -X -kv\n```"
