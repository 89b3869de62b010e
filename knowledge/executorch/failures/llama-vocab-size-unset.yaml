id: llama-vocab-size-unset
title: params.json gives no vocabulary size
kind: usage
area: export
basis: certain
drilled: true

patterns:
  - match: 'Trying to create tensor with negative dimension -1: \[-1, \d+\]'
    with: ['export_llama|export_llm|llama_transformer|vocab_size']

placeholders:
  VOCABULARY_SIZE: 32000 for Llama 2, or else the first dimension of `tok_embeddings.weight` in the checkpoint

cause: |
  `params.json` has `"vocab_size": -1`, as Llama 2's download does, and the exporter builds the embedding table from that number.

steps:
  - do: |
      Put the real size in `params.json`:

      ```json
      "vocab_size": <VOCABULARY_SIZE>
      ```

sources:
  - https://github.com/pytorch/executorch/blob/v1.4.1/examples/models/llama2/README.md
  - https://github.com/pytorch/executorch/blob/v1.4.1/.wiki/export/model-specific.md

examples:
  match:
    - text: "python -m examples.models.llama.export_llama -p params.json\nRuntimeError: Trying to create tensor with negative dimension -1: [-1, 5120]"
      says: ["32000"]
  no_match:
    - "RuntimeError: Trying to create tensor with negative dimension -1: [-1, 64]"
