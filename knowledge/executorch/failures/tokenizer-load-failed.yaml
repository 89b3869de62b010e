id: tokenizer-load-failed
title: The runner cannot load the tokenizer's file
kind: usage
area: runtime
drilled: true
basis:
  # A runner may fail on a good file that it should read, and for the rest the steps are guesses.
  certain: >-
    not_the_file or is_too_old or is_unconverted or (variant == "path" and owner.call == "reporter")

patterns:
  - match: 'Cannot load tokenizer path(?:: path [a-z ]+:)?[ ]*(?P<path>[\w/.-]+)?'
    facts: {variant: path}
  - 'Failed to load (?P<path>\S+) as a (?:Tiktoken, Sentencepiece|llama2\.c tokenizer)'
  - '[Ff]ailed to load (?:the |HF |Tiktoken |Llama2c |SentencePiece |Tekken )?tokenizer(?: (?:with |from: )?(?P<path>\S+\.(?:model|bin|json)))?(?:[^.\w]|\.\s|\.?$)'
  - 'Tokenizer is null or not loaded|Runner failed to init tokenizer'
  - match: 'Error loading tokenizer'
    unless: ['Traceback \(most recent']
  - '(?:tiktoken|base64)\.(?:cpp|h):\d+\] In function (?:_parse|_load_encoder|load)\(\), assert failed'
  # A runner tries one format after another, and each that does not fit complains.
  - match: "couldn't load (?P<path>\\S*(?:token\\S*|\\.model|\\.bin))"
    unless: &loaded ['Loaded \w+ tokenizer|PyTorchObserver|Prompt Tokens:']
  - match: 'the tokenizer file is not valid|Failed to read the (?:length of the word at|word, total length)'
    unless: *loaded
  - match: 'failed to open encoder file: (?P<path>\S+)'
    facts: {variant: path}
    unless: *loaded
  - match: &not_tiktoken 'invalid tiktoken line|invalid encoder rank|input length must be larger than 4 and is multiple of 4|base64\.h:\d+\].*invalid char'
    when: line is matching "assert failed"
  - match: *not_tiktoken
    unless: ['Loaded \w+ tokenizer|PyTorchObserver|Prompt Tokens:|trying BPE tokenizer|Reading metadata from model']

clues:
  llama3: ['(?i)llama[-_\s]?3']
  llama2: ['(?im)llama[-_\s]?2(?:[^.c]|\.[^c]|$)|stories\d*']
  hugging_face: ['(?i)qwen|phi-?\d|smollm|gemma|tokenizer\.json']
  not_the_file: ['last read: ''[v<]''|version https://git-lfs|(?i:invalid tiktoken line: (?:<!doctype|version))']
  not_tiktoken: ['as a Tiktoken artifact']

let:
  is_unnamed: not (llama2 or llama3 or hugging_face)
  is_unconverted: not_tiktoken and llama2 and path is matching "[.]model$"
  is_too_old: path is matching "tokenizer[.]json$" and report.version is before "0.7.0"

cause: |
  The runner cannot load the tokenizer{% if path %}, {{ path }}{% endif %}.
  {% if variant == "path" %}
  It could not open that path.
  {% else %}
  Either the file is not of a kind that this runner reads, or the path is wrong.
  {% endif %}

steps:
  - when: variant == "path"
    do: Pass the absolute path of the tokenizer's file on the device that runs the model, and check that the app may read it.
    last: true
  - when: not_the_file
    do: The file starts like a Git LFS pointer or a web page, so the download gave that in place of the tokenizer. Run `git lfs pull` in the clone, or fetch it with `hf download`.
    last: true
  - when: is_too_old
    do: This runtime cannot read a `tokenizer.json`. Use one of 0.7.0 or later, and export with that version.
    last: true
  - when: is_unnamed and path
    do: Check that the file is at that path, counted from the working directory, and that it is the one that came with this model.
  - when: (llama3 and not is_unconverted) or is_unnamed
    do: For Llama 3, give the runner the original `tokenizer.model`, a Tiktoken text file, unconverted.{% if report.version is not since "0.4.0" %} A runner from before 0.4.0 must be built or told to use Tiktoken.{% endif %}
  - when: (hugging_face or is_unnamed) and (path is not matching "tokenizer\\.json$" or report.version is not since "0.7.0")
    do: For a Hugging Face model such as Qwen or Phi, give it the model's `tokenizer.json`, with a runtime of 0.7.0 or later.
  - when: (llama2 and not llama3) or is_unconverted or is_unnamed
    do: |
      For Llama 2 and the stories models, convert `tokenizer.model`, and pass the result:

      ```sh
      python -m {% if report.version is before "0.6.0" %}extension.llm.tokenizer.tokenizer{% else %}pytorch_tokenizers.tools.llama2c.convert{% endif %} -t tokenizer.model -o tokenizer.bin
      ```
  - do: '{% if not (is_unnamed and path) %}Check the path, and look{% else %}Look{% endif %} at the file''s first line. A download without access, or a clone without Git LFS, leaves a small text file under the right name.'

sources:
  - https://github.com/pytorch/executorch/blob/v1.4.1/extension/llm/runner/llm_runner_helper.cpp
  - https://github.com/pytorch/executorch/blob/v1.4.1/examples/models/llama2/README.md

examples:
  match:
    - text: "E executorch:runner.cpp:50] Failed to load vocab.json as a Tiktoken, Sentencepiece or Llama2.c tokenizer, make sure the artifact is one of these types"
      basis: likely
      facts: {path: vocab.json}
    - text: "java.lang.RuntimeException: Cannot load tokenizer path /data/local/tmp/tok.bin"
      basis: likely
      says: [absolute path]
    - "RuntimeError: Failed to load tokenizer from: out/tokenizer.model"
    - "E executorch:bpe_tokenizer.cpp:60] couldn't load tokenizer.bin"
    - "F executorch:tiktoken.cpp:79] In function _parse(), assert failed (pos != std::string::npos): invalid tiktoken line: {"
    - "Failed to read the metadata at position 0, the tokenizer file is not valid!"
    - "F executorch:tiktoken.cpp:102] In function _load_encoder(), assert failed (ret.second): dupl"
    - "llama_main stops with: Error loading tokenizer"
    - "E executorch:text_llm_runner.cpp:60] Tokenizer is null or not loaded"
    - "E executorch:tiktoken.cpp:90] failed to open encoder file: /sdcard/tokenizer.model"
    - "E executorch:tiktoken.cpp:79] invalid tiktoken line: abc"
    - text: |
        executorch==1.4.1
        E tokenizers:hf_tokenizer.cpp:60] Error parsing json file: invalid literal; last read: 'v'
        E tokenizers:tiktoken.cpp:59] invalid tiktoken line
        E executorch:main.cpp:54] Failed to load tokenizer.json as a Tiktoken, Sentencepiece or Llama2.c tokenizer
      basis: certain
      says: [git lfs pull]
      never: [built before, llama2c.convert]
    - text: "With executorch 0.6.0:\n```\nFailed to load qwen/tokenizer.json as a llama2.c tokenizer artifact\n```"
      basis: certain
      says: ["0.7.0"]
  no_match:
    - |
      E tokenizers:hf_tokenizer.cpp:60] Error parsing json file: parse error at line 1, column 1
      I executorch:llm_runner_helper.cpp:60] Loaded TikToken tokenizer
    - |
      E executorch:tiktoken.cpp:79] invalid tiktoken line:
      I executorch:runner.cpp:92] Failed to load tokenizer.bin as a Tiktoken artifact, trying BPE tokenizer
