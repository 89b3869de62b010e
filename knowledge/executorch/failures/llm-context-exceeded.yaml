id: llm-context-exceeded
title: The text is longer than the LLM's exported context
kind: usage
area: runtime
statuses: [0x12]
outranks: [input-exceeds-bound]

patterns:
  - '[Mm]ax seq length exceeded|Prompt exceeds KV cache capacity|would exceed context capacity'
  - 'sequence length exceeds the maximum limit that the prompt processor|Number of input token is longer than max_seq_len'
  - match: '[Ss]equence length exceeded - please increase the seq_len'
    facts: {variant: call}
  - 'num_prompt_tokens \d+ >= max_(?:seq|context)_len|assert failed \(num_prompt_tokens < '
  - 'seq_length must be less than max seq length supported by|start_pos(?:: \d+)? must be less than (?:key cache|value cache|cache size) at dim'
  - 'Max new tokens -?\d+ is less than or equal to 0'

details:
  - '(?:pos_ (?P<used>\d+) \+ )?num_prompt_tokens (?P<prompt>\d+) >= (?:max_)?(?:seq|context)_len_? (?P<limit>-?\d+)'
  - 'start pos: (?P<used>\d+), seq_length: (?P<prompt>\d+)\.(?:key |value )?cache size: (?P<limit>\d+)'

cause: |
  {% if variant == "call" %}
  The prompt is longer than the `seq_len` that was passed to the runner.
  {% else %}
  The text does not fit in the context length that the model was exported with.
  {% endif %}
  {% if limit %}
  There is room for {{ limit }} tokens{% if used | default(0) | int %}, {{ used }} are taken,{% else %},{% endif %} and this call brings {{ prompt }}.
  {% endif %}

fix: |
  {% if variant == "call" %}
  pass a larger `seq_len` (`--seq_len` for the example runners). It counts the prompt and the answer together, and cannot go above the length that the model was exported with.
  {% else %}
  {% set needed = used | default(0) | int + prompt | default(0) | int %}
  {% set length = 2048 if needed < 1024 else (needed // 1024 + 2) * 1024 %}
  shorten the prompt, or export again with room for the prompt, the chat's history and the answer together:

  ```sh
  --max_seq_length {{ length }}{% if report.version is not before "0.6.0" %} --max_context_length {{ length }}{% endif +%}
  ```

  The default is only 128. The KV cache grows with this length, and a larger `seq_len` at run time does not lift it. Earlier turns count until you reset the runner{% if report.platform == "android" or report.api == "java" %} (`resetContext()` in recent AARs){% endif %}.
  {% endif %}

more: |
  {% if variant != "call" %}
  Those are `export_llama`'s flags; before 0.6.0 it has only the first. With `export_llm`, set `export.max_seq_length` and `export.max_context_length`.
  {% endif %}

sources:
  - https://github.com/pytorch/executorch/blob/v1.4.1/extension/llm/runner/text_llm_runner.cpp#L151-L170
  - https://github.com/pytorch/executorch/blob/v1.4.1/examples/models/llama/export_llama_lib.py#L413-L425

examples:
  match:
    - text: "pos_ 100 + num_prompt_tokens 40 >= max_context_len 128, Max seq length exceeded - please increase max seq len value in your export script"
      facts: {used: 100, prompt: 40, limit: 128}
      says: [--max_context_length 2048]
    - text: "num_prompt_tokens 3000 >= max_context_len 2048, Prompt exceeds KV cache capacity - please reduce prompt size or increase max_context_len in your export script"
      says: [--max_seq_length 4096]
    - text: "num_prompt_tokens 90 >= seq_len 64, Sequence length exceeded - please increase the seq_len value passed to generate()"
      says: [--seq_len]
    - text: "start_post + seq_length must be less than max seq length supported by cache.start pos: 250, seq_length: 10.cache size: 256"
      facts: {limit: 256}
    - "start_pos: 512 must be less than cache size at dim 1: 512"
    - "F executorch:prompt_processor.cpp:250] The sequence length exceeds the maximum limit that the prompt processor can handle."
    - "assert failed (fits): max seq length exceeded"
  no_match:
    - "Max new tokens resolved: 100, given pos_ 0, num_prompt_tokens 28, max_context_len 128"
