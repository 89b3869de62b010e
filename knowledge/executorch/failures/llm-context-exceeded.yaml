id: llm-context-exceeded
title: The text is longer than the LLM's exported context
kind: usage
area: runtime
statuses: [0x12]
outranks: [input-exceeds-bound]
basis:
  # A runner has overrun the cache by itself, kept its position over a reset, and compared the
  # prompt with another limit than the export's. So the log's numbers or the export's command must
  # show that the text is too long.
  certain: >-
    is_capped or (variant == "prompt" and not (fits or asked_for_more or (is_history and (resets or
    report.setting == "wrapper"))) and (limit or (owner.export == "project" and not sets_a_length)))

patterns:
  - match: '[Mm]ax seq length exceeded|Prompt exceeds KV cache capacity|would exceed context capacity'
    facts: {variant: prompt}
  - 'sequence length exceeds the maximum limit that the prompt processor|Number of input token is longer than max_seq_len'
  - match: '[Ss]equence length exceeded - please increase the seq_len'
    facts: {variant: call}
  - match: 'num_prompt_tokens \d+ >= max_(?:seq|context)_len|assert failed \(num_prompt_tokens < '
    facts: {variant: prompt}
  - match: 'seq_length must be less than max seq length supported by|start_pos(?:: \d+)? must be less than (?:key cache|value cache|cache size) at dim'
    facts: {variant: cache}
  - 'Max new tokens -?\d+ is less than or equal to 0'

details:
  - '(?:pos_ (?P<used>\d+) \+ )?num_prompt_tokens (?P<prompt>\d+) >= (?:max_)?(?:seq|context)_len_? (?P<limit>-?\d+)'
  - 'start pos: (?P<used>\d+), seq_length: (?P<prompt>\d+)\.(?:key |value )?cache size: (?P<limit>\d+)'

clues:
  hydra: ['export_llm\b|export\.max_\w+_length|(?:xnnpack|coreml|config/)\w*\.yaml\b']
  asked_for: ['max_context_length(?:[ ]|=|:[ ])(?P<value>\d+)']
  llama_script: ['\bexport_llama\b']
  sets_a_length: ['max_(?:seq|context)_length[ =:]']
  exported_for: ['--max_seq_len[ =](?P<value>\d+)']
  called_with: ['--seq_len[ =](?P<value>\d+)']
  resets: ['(?:\.|->)reset(?:Context)?\(\)']

let:
  needed: used | default(0) | int + prompt | int if prompt
  fits: variant == "prompt" and needed and needed < limit | int
  uses_config: hydra or (report.version is since "1.0.0" and not llama_script)
  asked_for_more: variant == "prompt" and limit and asked_for and asked_for | int > limit | int
  is_history: variant == "prompt" and used | default(0) | int and prompt | int < limit | int
  is_capped: variant == "call" and exported_for and called_with | default(0) | int > exported_for | int

placeholders:
  LENGTH: the tokens of the longest prompt, the chat's history and the answer together{% if needed %}, so more than {{ needed }}{% endif %}. Memory use grows with it

# By the log's own numbers, the tokens fit in the cache.
project_fault: variant == "cache" and needed and needed <= limit | int

cause: |
  {% if variant == "call" %}
  The prompt is longer than the runner's `seq_len`, which the export's length caps.
  {% elif fits %}
  The runner says that the context is full, though by the log's numbers this prompt fits.
  {% elif variant == "cache" %}
  A kernel refused a position at the end of the KV cache, whose length is fixed at export.
  {% else %}
  The text does not fit in the context length that the model was exported with.
  {% endif %}
  {% if limit %}
  There is room for {{ limit }} tokens{% if used | default(0) | int %}, {{ used }} are taken,{% else %},{% endif %} and this call brings {{ prompt }}.
  {% endif %}

steps:
  - when: is_capped
    do: Export again with a larger `--max_seq_len`. The runner lowers `--seq_len` to the {{ exported_for }} tokens of the export without saying so.
    last: true
  - when: variant == "call"
    do: Pass a larger `seq_len` (`--seq_len` for the example runners), which counts the prompt and the answer together. If that changes nothing, the export's limit is the lower one, so export again with a larger maximum sequence length.
    last: true
  - when: fits
    do: Earlier calls probably still take up the context. Reset the runner, or load the model again, before you send a whole conversation anew.{% if report.setting == "wrapper" %} {{ report.wrapper }} should do that itself, so try its newest version.{% endif %}
    last: true
  - when: report.setting == "wrapper"
    do: Send less text, by shortening the prompt or keeping fewer earlier messages, or use a model that was exported with a longer context.
    last: true
  - when: is_history and not resets
    do: The runner keeps every earlier prompt and answer. Send only the new turn, or reset it before you send the whole conversation again{% if report.setting == "android-app" and report.version is not before "1.0.0" %}, with `resetContext()`{% endif %}.
  - when: asked_for_more
    do: The export asked for a context of {{ asked_for }}. Check that the runner loads the file from that export, and raise `max_seq_length` too, which limits the tokens of one call. If both are so, the runner uses the wrong limit, which is for a maintainer to mend.
    last: true
  - when: report.backend == "qnn" or owner.export == "library"
    do: Export again with a larger `--max_seq_len`, or send less text. No setting at run time lifts this limit.
    last: true
  - do: |
      Export again with a longer context. No setting at run time lifts this limit. For `{% if uses_config %}export_llm{% else %}export_llama{% endif %}`, add:

      ```sh
      {% if uses_config %}
      ++export.max_seq_length=<LENGTH> ++export.max_context_length=<LENGTH>
      {% else %}
      --max_seq_length <LENGTH>{% if report.version is not before "0.6.0" %} --max_context_length <LENGTH>{% endif +%}
      {% endif %}
      ```
  - do: To keep this model, shorten the prompt or split the text.

more: |
  {% if variant != "call" and not report.version %}`export_llama` has `--max_context_length` from 0.6.0 on.{% endif %}

sources:
  - https://github.com/pytorch/executorch/blob/v1.4.1/extension/llm/runner/text_llm_runner.cpp#L151-L170
  - https://github.com/pytorch/executorch/blob/v1.4.1/examples/models/llama/export_llama_lib.py#L413-L425

examples:
  match:
    - text: "pos_ 100 + num_prompt_tokens 40 >= max_context_len 128, Max seq length exceeded - please increase max seq len value in your export script"
      facts: {used: 100, prompt: 40, limit: 128}
      says: [--max_context_length <LENGTH>, more than 140]
    - text: "num_prompt_tokens 3000 >= max_context_len 2048, Prompt exceeds KV cache capacity - please reduce prompt size or increase max_context_len in your export script"
      says: [more than 3000]
    - text: "num_prompt_tokens 90 >= seq_len 64, Sequence length exceeded - please increase the seq_len value passed to generate()"
      says: [--seq_len]
    - text: "start_post + seq_length must be less than max seq length supported by cache.start pos: 250, seq_length: 10.cache size: 256"
      facts: {limit: 256}
    - "start_pos: 512 must be less than cache size at dim 1: 512"
    - "F executorch:prompt_processor.cpp:250] The sequence length exceeds the maximum limit that the prompt processor can handle."
    - "assert failed (fits): max seq length exceeded"
    - "E executorch:text_llm_runner.cpp:170] Max new tokens -4 is less than or equal to 0"
    - text: |
        ```
        $ ./llama_main --model_path net.pte
        num_prompt_tokens 600 >= max_context_len 128, Max seq length exceeded - please increase max seq len value in your export script
        ```
      basis: certain
      says: ["--max_context_length"]
    - text: |
        ```
        $ python -m examples.models.llama.export_llama --max_context_length 2048
        ```
        num_prompt_tokens 600 >= max_context_len 128, Max seq length exceeded - please increase max seq len value in your export script
      basis: likely
      says: [asked for a context of 2048]
    - text: |
        With react-native-executorch:
        num_prompt_tokens 600 >= max_context_len 128, Max seq length exceeded - please increase max seq len value in your export script
      basis: certain
      says: [Send less text]
    - text: |
        ```
        $ optimum-cli export executorch --model Qwen/Qwen3-0.6B
        ```
        num_prompt_tokens 600 >= max_context_len 128, Max seq length exceeded - please increase max seq len value in your export script
      basis: certain
      says: ["--max_seq_len"]
      never: [export_llama]
    - text: "start_post + seq_length must be less than max seq length supported by cache.start pos: 255, seq_length: 1.cache size: 256"
      basis: likely
      says: [bug in ExecuTorch itself]
    - text: "num_prompt_tokens 300 >= max_context_len 1024, Max seq length exceeded - please increase max seq len value in your export script"
      basis: likely
      says: [Reset the runner]
      never: [Export again]
    - text: "Exported with `--max_seq_len 256`, and run with `--seq_len 512`.\n```\nassert failed (cur_pos_ + num_prompt_tokens < seq_len): sequence length exceeded - please increase the seq_len value\n```"
      basis: certain
      says: ["256 tokens of the export"]
  no_match:
    - "Max new tokens resolved: 100, given pos_ 0, num_prompt_tokens 28, max_context_len 128"
