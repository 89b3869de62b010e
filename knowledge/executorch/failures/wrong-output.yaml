id: wrong-output
title: The model runs, and its output is wrong
kind: limitation
area: runtime
basis: likely

patterns:
  - symptom: wrong-output
    weak: true
    when: report.setting != "wrapper"
    # The reporter has found where it goes wrong, or gives the model, which is what we would ask.
    unless: &has_found_it
      - 'nn\.Module\):'
      - '(?i)\bportable\b[^.\n]*\b(?:right|correct|fine|match\w*|agree\w*|works)\b|\b(?:right|correct|fine)\b[^.\n]*\b(?:portable|without (?:the |a )?(?:delegat|partition|backend|lower))'
      - '(?i)\b(?:kernel|operator|op|pass|shader) (?:\w+ ){0,3}(?:ignores|assumes|computes|does not handle)|\bminimal (?:repro|example)|\bundelegated\b|\bintermediate (?:tensor|output|value)|\baten(?:::|\.)\w+'
      - '(?i)\b(?:linear|conv|matmul|bmm|softmax|layer_?norm|\w+_?pool|embedding|sdpa|upsample|gelu|cumsum|gather|scatter)\S* (?:op |operator |kernel |shader |with (?:\S+ ){1,3})?(?:(?:gives|returns|produces|yields) )?(?:wrong|incorrect) (?:output|result|value)'
  # A wrapper's ready-made models are not the reporter's to compare.
  - symptom: wrong-output
    weak: true
    with: ['to_edge|to_executorch|useExecutorchModule|(?i:\b(?:I|we) exported\b)']
    unless: *has_found_it

clues:
  quantized: ['(?i)quantizer|convert_pt2e|quantize_\(|\b(?:the|a|after|is|with|I|we) quanti[sz]|^quanti[sz]|\b\d+a\d+w\b|8da4w|\bint[48]\b']
  right_on_cpu: ['(?i)\b(?:right|correct(?:ly)?|fine) (?:on|with) (?:the )?(?:CPU|XNNPACK)|\b(?:CPU|XNNPACK)\w* (?:\w+ ){0,2}(?:(?:is|are|works) (?:right|correct(?:ly)?|fine)|matches)\b']
  right_in_python:
    - '(?i)\b(?:python|pybindings?)\b[^.\n]*(?:\.pte\b[^.\n]*)?\b(?:matches|agrees|(?:is|are) (?:right|correct|fine))\b'
    - '(?i)\bpte\b[^.\n]*\b(?:matches|agrees|right|correct(?:ly)?|fine)\b[^.\n]*\b(?:in|from|with|on) (?:the |my )?(?:python|pybindings?|executorch\.runtime|laptop|desktop|PC|host)\b'
  vendor_script: ['oss_scripts/llama']
  is_audio: ['(?i)\baudio|\.wav\b|whisper|speech']
  is_llm: ['(?i)llama|\bllm\b|qwen|tokenizer']

cause: |
  The model runs, and its output differs from PyTorch's.

steps:
  - do: On one fixed input, compare the PyTorch model in `eval()` mode with a `.pte` that has no partitioner, and then with yours, to see where the output first differs.

ask: |
  {% if right_on_cpu and report.backend and report.backend != "xnnpack" %}
  **It is right on the CPU, so the next thing to find is the first layer that differs on the backend.**
  {% if report.backend in ["qnn", "coreml", "mps"] and not quantized %}This backend computes in float16, where large values overflow. {% endif %}Which operator is it?
  {% elif right_in_python and report.setting in ["android-app", "ios-app", "wrapper", "cpp"] and not is_llm %}
  **If the same `.pte` is right from Python, the likeliest cause is the input that the app builds.** Please fill the input with a constant such as 0.5 on both sides. Do the outputs agree then? If so, compare the app's layout (NCHW or NHWC), channel order and scaling with your Python code.
  {% elif vendor_script %}
  **For a quantized LLM on QNN, the calibration is the first thing to rule out.** Does the script's own log show a sensible answer from the quantized model, before anything runs on the phone? If not, calibrate on more text. If it does, check that the phone gets the same tokenizer and chat template.
  {% elif report.setting == "python" and not (quantized or report.backend) %}
  **Please post a short script that shows the difference,** with the export and the input. Compare with the model in `eval()` mode, on a contiguous input (`x.contiguous()`). If you use a partitioner, say whether it is right without one.
  {% elif quantized %}
  **Is the quantized model already wrong in Python,** straight after `convert_pt2e` or `quantize_`? If so, the cause is the quantization or its calibration. If not, it comes later, in the lowering or in how the input is prepared.
  {% elif report.backend %}
  **Is a `.pte` with no partitioner right on the same input?** If so, the cause is in the backend. If not, it is the export, a CPU kernel, or how the input is prepared.
  {% else %}
  **Is the same `.pte` right when you run it from Python,** compared with the PyTorch model in `eval()` mode? If so, the cause is how the input is prepared, such as {% if is_audio %}the sample rate and the number of channels{% elif is_llm %}the tokenizer or the prompt's template, or else the runner that keeps the position between calls{% else %}the layout, the scaling, or a buffer that is freed too early{% endif %}. If not, it is the export or a kernel.
  {% endif %}

  {% if not right_in_python or is_llm %}{% include "debugging-guide.md" %}{% endif %}

sources:
  - https://github.com/pytorch/executorch/blob/v1.4.1/docs/source/using-executorch-faqs.md#numerical-accuracy-issues

examples:
  match: []
  ask:
    - text: "On the phone my classifier gives wrong predictions."
      says: [run it from Python]
    - text: "After quantization my classifier gives wrong predictions."
      says: [convert_pt2e]
    - text: "With Vulkan my classifier gives wrong predictions."
      says: [no partitioner]
  no_match:
    - "With react-native-executorch, the model that I exported gives wrong predictions."
    - "Vulkan gives wrong results, and the undelegated program is right."
