id: llm-checkpoint-format
title: The LLM exporter is given weights in another format
kind: usage
area: export
basis: certain

patterns:
  - match: 'mmap can only be used with files saved with|UnpicklingError: (?:invalid load key|Weights only load failed)'
    with: ['(?:\s-c|--checkpoint|base\.checkpoint)[ =]["'']?\S+\.safetensors', 'export_ll(?:ama|m)']
  # The exporter loads the weights that it finds by name, and leaves the others without data.
  - match: 'Cannot copy out of meta tensor'
    with: ['export_ll(?:ama|m)|oss_scripts/llama', '\b(?P<key>(?:_orig_mod|module)\.(?:layers|tok_embeddings)|(?:model|decoder)\.layers\.\d+\.self_attn)[\w.]*\.weight']

clues:
  family: ['(?:--model|model_class)[ =]"?(?P<value>qwen3_5|qwen3|qwen2_5|phi_4_mini|smollm2|lfm2)']

placeholders:
  FOLDER: the folder that holds the `.safetensors` files

cause: |
  {% if key %}
  The checkpoint's weights are not under Meta's names, so the exporter loaded none of them.
  {% else %}
  The checkpoint is a Hugging Face `.safetensors` file.
  The exporter reads it with `torch.load`, and needs the weights under Meta's names.
  {% endif %}

steps:
  - when: key is matching "^(_orig_mod|module)"
    do: |
      `torch.compile` and `DataParallel` put a prefix before each name. Take it off, and export from the new file:

      ```python
      weights = torch.load(path, map_location="cpu")
      torch.save({name.split(".", 1)[1]: value for name, value in weights.items()}, "renamed.pth")
      ```
    last: true
  - when: family
    do: |
      Convert the weights, and pass `converted.pth` as the checkpoint:

      ```sh
      python -m executorch.examples.models.{{ family }}.convert_weights <FOLDER> converted.pth
      ```
    last: true
  - do: Convert the weights, and pass the resulting `.pth`. For Llama, use [this script](https://github.com/pytorch/executorch/blob/v1.4.1/examples/models/llama/UTILS.md#download-models-from-hugging-face-and-convert-from-safetensor-format-to-state-dict). Most other models have a `convert_weights.py` in their folder under `examples/models/`.

sources:
  - https://github.com/pytorch/executorch/blob/v1.4.1/examples/models/llama/UTILS.md
  - https://github.com/pytorch/executorch/blob/v1.4.1/examples/models/qwen3/convert_weights.py

examples:
  match:
    - text: "export_llama --model qwen3_0_6b -c tuned/model.safetensors\nRuntimeError: mmap can only be used with files saved with `torch.save(_use_new_zipfile_serialization=True)"
      says: [qwen3.convert_weights]
    - text: "export_llama -c mine.pt, whose keys are like `_orig_mod.layers.0.attention.wk.weight`.\n```\nNotImplementedError: Cannot copy out of meta tensor; no data!\n```"
      says: ["renamed.pth"]
  no_match:
    - "export_llama -c old.pth\nRuntimeError: mmap can only be used with files saved with `torch.save(_use_new_zipfile_serialization=True)"
