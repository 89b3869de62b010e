id: qnn-graph-too-large
title: A QNN graph is too large for the Hexagon processor
kind: limitation
area: backend
outranks: [qnn-operator-unsupported, device-out-of-memory]

basis:
  # A failure to map memory or to tile an operator also comes from bugs in the runner and in QNN.
  # Only an LLM in one piece, whose size the log gives, has one next step.
  certain: >-
    llm and sharded | default(1) | int == 1 and context | default(0) | int <= 2 and (needed or bytes
    or (llama_script and not stage))

patterns:
  - 'graph requires estimated allocation of (?P<needed>\d+) KB, limit is (?P<limit>\d+) KB'
  - match: 'Failed to find available PD(?: for contextId (?P<context>\d+).*context size estimate (?P<bytes>\d+))?'
    facts: {stage: load}
  - 'graph requires estimated allocation|couldn''t insert overall len'
  - match: '(?i:fastrpc (?:memory )?m?map).*(?:failed|error)|Failed to map weights buffer to device'
    with: ['Qnn|QNN', 'err(?:or)?:? (?:1002|0x3ea)|Could not allocate persistent weights']
    facts: {stage: load}
  - match: 'not sufficiently tiled to fit in TCM|bytes of TCM, which is greater than the TCM size'
    facts: {stage: operator}
  - match: 'Context binary serialization failed|Can''t get graph binary to be saved to cache'
    weak: true

clues:
  llama_script: ['\b(?P<value>export_ll(?:ama|m))']
  llm: ['(?i)llama|qwen|gemma|\bphi|smollm|\bllm|max_seq_len|num_sharding']
  sharded: ['num_sharding(?:[ =]+| to )(?P<value>\d+)']
  wide_weights: ['16a8w|8a8w|16a16w']
  four_bit: ['16a4w']

let:
  shards_option: '"backend.qnn.num_sharding" if llama_script == "export_llm" else "--num_sharding"'
  quantize_option: '"quantization.pt2e_quantize" if llama_script == "export_llm" else "--pt2e_quantize"'

cause: |
  {% if stage == "operator" %}
  One operator's tensors do not fit the Hexagon processor's on-chip memory.
  {% else %}
  The model is too large for {% if stage == "load" %}the memory that the Hexagon processor can map{% else %}a single QNN graph{% endif %}.
  {% if needed %}It needs {{ needed }} KB; the limit is {{ limit }} KB.{% elif bytes %}Context {{ context }} needs about {{ bytes }} bytes.{% endif %}
  {% endif %}

steps:
  - when: stage == "operator"
    do: Use a smaller input or sequence length, quantize that operator to 8 bits, or split it into smaller ones in the model.
    last: true
  - when: context | default(0) | int > 20
    do: Look for operators that fall back to the CPU and cut the graph into pieces. This program has many contexts, and those run out too.
  - when: llama_script
    do: Split the model into {% if sharded %}more than {{ sharded }} shards, with a higher `{{ shards_option }}`{% else %}shards, with `{{ shards_option }}=4` or more{% endif %}{% if not four_bit %}, and quantize its weights to 4 bits, with `{{ quantize_option }}=qnn_16a4w`{% endif %}.
  - when: llm and not llama_script and owner.export != "reporter"
    do: |
      {% if wide_weights and not four_bit %}Use 4-bit weights (`16a4w`, per channel) where you can, since {{ wide_weights }} makes them at least twice as large, or raise{% else %}Raise{% endif %} {% if report.version is before "1.0.0" %}the script's `--num_sharding`{% else %}`num_sharding` in the model's configuration under `examples/qualcomm/oss_scripts/llama`{% endif %}. Each shard must fit the limit by itself.
  - when: not llama_script and (not llm or owner.export == "reporter")
    do: Make each graph smaller. Quantize the model, use a smaller input, or export it as several parts (`num_sharding` does that for the LLM scripts).
  - when: llm
    do: Lower the maximum sequence length. That shrinks the caches, and not the weights.
    folded: true

more: |
  The limit is the Hexagon processor's, 2 to 4 GB for one context, whatever RAM the device has. Compiling a large model also takes tens of gigabytes on the host, so add swap if the export is killed.

ask: |
  How large are the weights that go into one QNN graph, after quantizing and sharding? QNN fails like this when a graph is too large to save, at 2 to 4 GB.

sources:
  - https://github.com/pytorch/executorch/blob/v1.4.1/examples/qualcomm/oss_scripts/llama/README.md
  - https://github.com/pytorch/executorch/blob/main/.wiki/backends/qnn/debugging.md

examples:
  match:
    - text: "[ERROR] [Qnn ExecuTorch]: fa_alloc.cc:2462::ERROR:graph requires estimated allocation of 4400120 KB, limit is 3670016 KB"
      basis: likely
      says: ["4400120", "3670016", num_sharding]
    - text: "E [Qnn ExecuTorch]: QnnDsp <E> Failed to find available PD for contextId 54 on deviceId 0 coreId 0 with context size estimate 9437184"
      basis: likely
      says: [many contexts]
    - "[ERROR] [Qnn ExecuTorch]: graph_prepare.cc:5990:ERROR:couldn't insert overall len"
    - "[ERROR] [Qnn ExecuTorch]: tcm_migration.cc:1863:ERROR:Operator named q::ConvLayer not sufficiently tiled to fit in TCM."
    - |
      [ERROR] [Qnn ExecuTorch]:  <E> Failed to map weights buffer to device!
      [ERROR] [Qnn ExecuTorch]:  <E> Could not allocate persistent weights buffer!
    - text: "```\npython -m examples.models.llama.export_llama --qnn -kv\n[ERROR] [Qnn ExecuTorch]: graph_prepare.cc:5990:ERROR:couldn't insert overall len\n```"
      basis: certain
      says: [--num_sharding=4, --pt2e_quantize=qnn_16a4w]
    - text: "```\npython -m extension.llm.export.export_llm backend.qnn.enabled=True backend.qnn.num_sharding=2\n[ERROR] [Qnn ExecuTorch]: graph_prepare.cc:5990:ERROR:couldn't insert overall len\n```"
      says: [more than 2 shards, backend.qnn.num_sharding]
    - text: "Gemma with 16a8w:\n[ERROR] [Qnn ExecuTorch]: graph requires estimated allocation of 2400120 KB, limit is 2097152 KB"
      says: [4-bit weights, oss_scripts/llama]
  ask:
    - "[ERROR] [Qnn ExecuTorch]: Can't get graph binary to be saved to cache. Error 5007"
  no_match:
    - "[ERROR] [Qnn ExecuTorch]: Failed to finalize Qnn Graph with error: 1002"
    - "AssertionError: Failed to generate Qnn context binary."
    - "[ERROR] [Qnn ExecuTorch]: Can't get graph binary to be saved to cache. Error 5007"
