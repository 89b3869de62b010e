id: device-out-of-memory
title: The system kills the process for memory
kind: limitation
area: runtime
basis:
  # A leak or a wasteful memory plan ends in the same way. The weights of a large LLM alone fill a
  # phone.
  certain: system and llm and is_large and not grows

# The JavaScript engine's own limit is not the device's.
unless: ['HadesGC|Max heap size']

patterns:
  - match: 'Terminated due to memory (?:issue|error|pressure)|because it is using too much memory|EXC_RESOURCE.*(?:RESOURCE_TYPE_)?MEMORY|"reason"[ ]*:[ ]*"per-process-limit'
    facts: {system: ios}
  # Android kills idle apps all day, so this counts only where nothing else ended the process.
  - match: "(?:lowmemorykiller|lmkd).*\\bKill(?:ing)? '|reason=3 \\(LOW_MEMORY\\)"
    facts: {system: android}
    with: ['(?i:\b(?:crash(?:es|ed|ing)?|killed|closes|quits|exits|dies|out of memory)\b)|\bOOM\b|oom_(?:score_)?adj 0\b']
    unless: ['assert failed|Check failed|Fatal signal|FATAL EXCEPTION|failed with (?:status|error)|is not registered|Missing operator', '(?i)(?:never|not|no|n''t|without) crash']
  - match: 'Out of memory: Kill(?:ed)? process|invoked oom-killer|oom-kill:|Scudo (?:ERROR: out of memory|OOM)'
    unless: [&host_process 'cc1plus|Killed process \d+ \((?:python|pt_main|clang|ld)|(?:python[\d.]*|pt_main) invoked oom-killer']
  - match: '(?m)(?:^|\d )Killed(?:: 9)?(?:[ ]*$|[ ][ ]+\S)|(?:zsh:|\]\s+\d+) killed \S'
    with: ['llama_main|llava_main|\w_runner\b|adb shell']
    unless: [*host_process, 'export_ll(?:ama|m)|aot_\w*compiler|python3? \S*(?:llama|export)\w*\.py']
  - match: '(?i)\b(?:kill(?:s|ed)|terminate[sd]|crash(?:es|ed)?) (?:\w+ ){0,4}(?:due to|because of|with|by|for|from) (?:an? |the )?(?:OOM|out[- ]of[- ]memory|low[- ]memory|lack of memory|using too much memory|lmkd?\b|jetsam)'
    when: &stated line is not matching "(?i)\\?|perhaps|maybe|might|probably|suspect|guess|\\bif\\b|\\bnot\\b"
    with: [&a_phone '(?i)\b(?:android|iphone|ipad|ios|phone|pixel|galaxy|raspberry)\b']
    unless: &on_the_host [*host_process, '(?i)(?:during|while|when) (?:the )?(?:export|lower|quantiz|compil|build|convert)']
  - match: '(?i)\b(?:lmkd?|low[- ]?memory[- ]?killer|OOM[- ]killer|jetsam) (?:\w+ )?(?:kills|killed|terminates|terminated)\b|\b(?:is|gets|got|was) OOM[- ]killed'
    when: *stated
    with: [*a_phone]
    unless: *on_the_host
  - match: '(?i)\b(?:app|application|process|phone|device) (?:runs|ran|is running) out of (?:memory|RAM)\b'
    when: *stated
    with: [*a_phone]
    unless: *on_the_host
  - match: '(?:runs?|ran|running) out of (?:memory|RAM)\b|\bOOM\b|std::bad_alloc'
    with: [*a_phone]
    unless: *on_the_host
    weak: true

clues:
  llm: ['(?i)llama|llava|qwen|gemma|\bphi-?\d|mistral|\bllm|tokenizer|\bprompt']
  quantized: ['(?i)8da4w|\b4[- ]?bit|\bint4\b|spinquant|qlora|16a4w']
  is_large: ['(?i)\b(?:[3-9]|[1-9]\d)B\b']
  grows: ['(?i)\bleak(?:s|ing|ed)?\b|\b(?:memory|RSS|heap|usage)\b[^.\n]*\b(?:grow|increas|climb|ris)\w+ [^.\n]*\b(?:each|every|per|over time|steadily)\b|\bkeeps (?:growing|increasing|climbing)']

cause: |
  The device ran out of memory, and the system killed the process.
  {% if program.planned_bytes %}
  Besides its weights, your program reserves {{ (program.planned_bytes / 1000000) | round(1) }} MB for tensors.
  {% endif %}

steps:
  - when: grows
    do: Memory that grows from run to run is a leak, which a smaller model only delays. Load the model once and reuse it, or release each one before you load the next. If it grows even so, the leak is for a maintainer to find, so please post the loop that shows it.
    last: true
  - when: llm and report.setting == "wrapper"
    do: Use a smaller or a quantized model, and keep only one loaded at a time. Its weights and its KV cache must fit in the part of RAM that one app may use.
    last: true
  - when: llm
    do: |
      Use a smaller model{% if not quantized %}, or quantize its weights to 4 bits (`-qmode 8da4w` in `export_llama`){% endif %}. The weights and the KV cache must fit in the part of RAM that one process may use, which is well below the device's total. A lower `--max_seq_length`{% if report.version is not before "0.6.0" %} and `--max_context_length`{% endif %} shrinks the cache.
  - when: not llm
    do: Make the model need less, by quantizing it or by using smaller inputs, and keep one model loaded at a time. Memory is reserved for the `max` of each dynamic shape, so lower those too.
  - when: system == "ios" or report.platform == "ios"
    tried: ['increased-memory-limit|(?i:increased memory limit)']
    do: Add the entitlement `com.apple.developer.kernel.increased-memory-limit`, and measure in a Release build.
  - when: not llm and (system == "android" or report.setting == "android-app") and report.setting != "wrapper"
    tried: [LOAD_MODE_MMAP]
    do: Load with `Module.load(path, Module.LOAD_MODE_MMAP)`, so that the file is not copied into memory. `largeHeap` does not help, as this is native memory.

ask: |
  **The device may have run out of memory.** {% if report.platform == "ios" %}Is there a `JetsamEvent` report from that moment in the phone's Analytics Data?{% elif report.platform == "android" %}What does `adb logcat -d | grep -iE 'lowmemorykiller|lmkd|Fatal signal'` print after the crash?{% else %}What does the end of `dmesg` say after the crash?{% endif %} That shows whether the system killed the process.

sources:
  - https://github.com/pytorch/executorch/blob/v1.4.1/examples/models/llama/README.md
  - https://github.com/pytorch/executorch/blob/v1.4.1/docs/source/compiler-memory-planning.md

examples:
  match:
    - text: "Message from debugger: Terminated due to memory issue"
      says: [increased-memory-limit]
    - text: "07-07 11:00:00.000   400   400 I lowmemorykiller: Kill 'org.demo.chat' (900), uid 10200, oom_score_adj 0 to free 5200000kB rss"
      says: [LOAD_MODE_MMAP]
    - "Out of memory: Killed process 812 (llama_main) total-vm:9000000kB"
    - |
      $ ./llama_main --model_path big.pte
      Killed
    - "On Android the app is killed by the low memory killer while the model loads."
    - "The app runs out of memory on an iPhone 13 as soon as the 8B model loads."
    - |
      % ./llama_main --model_path big.pte
      zsh: killed     ./llama_main --model_path big.pte
    - "On my Pixel the low memory killer kills the app during prefill."
    - "The iPad terminates my app for using too much memory."
    - text: "On Android, memory grows by 30 MB with every forward call, until the app is killed by the low memory killer."
      says: [is a leak]
      never: [quantizing]
    - text: |
        Llama 3.1 8B on an iPhone 15, with increased-memory-limit set:
        Message from debugger: Terminated due to memory issue
      says: [smaller model]
      never: [Add the entitlement]
    - text: |
        Qwen in react-native-executorch:
        Message from debugger: Terminated due to memory issue
      says: [only one loaded]
      never: [export_llama]
    - text: |
        ```
        module = Module.load(path, Module.LOAD_MODE_MMAP)
        ```
        07-07 11:00:00.000   400   400 I lowmemorykiller: Kill 'org.demo.chat' (900), uid 10200, oom_score_adj 0
      says: [need less]
      never: [not copied]
    - text: "Llama 3.1 8B on my iPhone:\n```\nMessage from debugger: Terminated due to memory issue\n```"
      basis: certain
    - text: "My segmentation model on an iPhone:\n```\nMessage from debugger: Terminated due to memory issue\n```"
      basis: likely
  ask:
    - text: "On my iPhone, forward ends with std::bad_alloc"
      says: [JetsamEvent]
  no_match:
    - |
      The model's output is all zeros.
      07-07 11:00:00.000   400   400 I lowmemorykiller: Kill 'org.other.mail' (901), uid 10201, oom_score_adj 999
    - |
      07-07 11:00:00.000   400   400 I lowmemorykiller: Kill 'org.other.mail' (901), uid 10201, oom_score_adj 999
      07-07 11:00:05.000   950   960 F libc    : Fatal signal 11 (SIGSEGV), code 1
    - "c++: fatal error: Killed signal terminated program cc1plus"
    - "My Android app closes. Maybe it is killed due to OOM?"
    - |
      The app is slow, though it does not crash.
      07-07 11:00:00.000   400   400 I lowmemorykiller: Kill 'org.other.mail' (901), uid 10201, oom_score_adj 999
