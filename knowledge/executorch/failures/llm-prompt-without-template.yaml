id: llm-prompt-without-template
title: A chat model is given a bare prompt
kind: usage
area: runtime
# It rests on a symptom, which a faulty export, quantization or tokenizer shows too.
basis: likely

patterns:
  - symptom: rambling
    match: '--prompt[ =]["'']?\w|\.generate\("\w'
    with: ['(?i)instruct\b|\bchat\b|-it\b|qwen-?3']
    unless: ['<\\?\||\[INST\]|<start_of_turn>|(?i:template)']
    # Wrappers and the QNN runner add the template themselves.
    when: report.setting != "wrapper" and not (report.backend == "qnn" or "qnn_" in line)

clues:
  llama3: ['(?i)llama[-_\s]?3']
  chatml: ['(?i)qwen|smollm']

placeholders:
  QUESTION: your prompt

cause: |
  The prompt has no chat template, and the runner adds none.
  A chat model then continues the text instead of answering it.

steps:
  - when: llama3 or chatml
    do: |
      Pass the prompt in the model's template, with real line breaks:

      ```
      {% if chatml %}
      <|im_start|>user
      <QUESTION><|im_end|>
      <|im_start|>assistant
      {% else %}
      <|begin_of_text|><|start_header_id|>user<|end_header_id|>

      <QUESTION><|eot_id|><|start_header_id|>assistant<|end_header_id|>
      {% endif %}
      ```
  - when: not (llama3 or chatml)
    do: Pass the prompt in the model's template. `apply_chat_template(messages, tokenize=False, add_generation_prompt=True)` of its Hugging Face tokenizer prints it.
  - do: If it answers and then runs on, export again with the token that ends a turn in the metadata's `get_eos_ids`{% if llama3 and not chatml %}, which for Llama 3 is `[128009, 128001]`{% endif %}.

sources:
  - https://github.com/pytorch/executorch/blob/v1.4.1/examples/models/llama/README.md
  - https://github.com/pytorch/executorch/blob/v1.4.1/examples/models/qwen3/README.md

examples:
  match:
    - text: "Qwen3 fails to answer\nIt keeps repeating my question, so the output is wrong.\n```\nllama_main --prompt=\"Name a fruit\"\n```"
      says: [im_start]
      never: [eot_id]
    - text: |
        Llama 3.2 Instruct fails to answer
        It keeps repeating my question.
        ```
        llama_main --prompt="Name a fruit"
        ```
      says: [eot_id]
    - text: |
        Gemma-2b-it fails to answer
        It keeps repeating my question.
        ```
        llama_main --prompt="Name a fruit"
        ```
      says: [apply_chat_template]
  no_match:
    - "Qwen3 keeps repeating my question, so the output is wrong.\n```\nllama_main --prompt=\"<|im_start|>user Name a fruit\"\n```"
    - "The stories model keeps repeating itself, so the output is wrong.\n```\nllama_main --prompt=\"Once upon a time\"\n```"
