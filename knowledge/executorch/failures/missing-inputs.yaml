id: missing-inputs
title: The call passes too few or too many inputs
kind: usage
area: runtime
drilled: true
statuses: [0x12]
remedy: all-inputs
basis:
  # A runner or a wrapper may make the call, and a binding may lose an input that the call does
  # pass.
  certain: >-
    not passes_all and (owner.call == "reporter" or (given and not owner.call and report.setting in
    ["android-app", "ios-app", "cpp", "python"]))
  proved: program and report.call_inputs and report.call_inputs | int != program.inputs | length

patterns:
  - 'Invalid number of inputs provided(?:\. Expected (?P<expected>\d+), but got (?P<given>\d+))?'
  - 'length of given input array \((?P<given>\d+)\) must be (?:the )?same as the number of inputs(?: in method \((?P<expected>\d+)\))?'
  - 'input size: (?P<given>\d+) does not match method input size: (?P<expected>\d+)'
  - '\binput (?P<index>\d+) is none\b'
  - '\bInput (?P<index>\d+) has not been set'
  - 'Input index \((?P<surplus>\d+)\) must be less than the number of inputs in method \((?P<expected>\d+)\)'
  - 'input index must be less than the number of inputs in method, but got (?P<surplus>\d+) and (?P<expected>\d+)'
  - 'Method ''\w+'' takes (?P<expected>\d+) inputs?, but (?:got|only) (?P<given>\d+)'
  - match: 'has no inputs yet\. Call set_inputs'
    facts: {index: 0}

clues:
  module_call: ['\b(?P<value>\w+)\.forward\(\[']
  no_arguments: ['\b(?P<value>\w+)(?:\.|->)execute\(\)']

let:
  names: report.export_inputs.split(", ") if report.export_inputs else []
  counted: (expected or (program.inputs | length if program else names | length)) | int
  takes: 0 if index and counted <= index | int else counted
  is_named: names | length == takes and report.export_inputs is matching "^\\w+(, \\w+)*$"
  too_many: surplus or (given and takes and given | int > takes)
  language: '{"android-app": "java", "cpp": "cpp"}.get(report.setting, report.api)'
  passes_all: is_named and report.call_inputs | default(0) | int == takes

placeholders:
  INPUTS: '{% if takes > 1 %}your {{ takes | in_words }} tensors, in that order{% elif takes %}your tensor{% else %}one tensor for each of those, in that order{% endif %}{% if language == "java" %}, each in `EValue.from(...)`{% endif %}'

cause: |
  {% if too_many %}
  The call passes more inputs than the model was exported with.
  {% elif index or (given and takes) %}
  The call passes fewer inputs than the model was exported with.
  {% else %}
  The call does not pass as many inputs as the model was exported with.
  {% endif %}
  {% if takes %}
  The model takes {{ takes | in_words }} input{% if takes > 1 %}s{% endif %}{% if is_named %} ({% for name in names %}{{ name }}{% if not loop.last %}, {% endif %}{% endfor %}){% endif %}{% if given %}, and the call passes {{ given | in_words }}{% endif %}.
  {% endif %}
  {% if index == "0" %}
  Not even the first, input 0, was set.
  {% elif index %}
  Counting from 0, input {{ index }} is the first that was not set{% if not takes %}, so the model takes at least {{ (index | int + 1) | in_words }}{% endif %}.
  {% endif %}

steps:
  - when: owner.call == "project" and report.setting in ["runner", "adb-shell"]
    do: This runner makes the inputs itself, so it takes only a model that was exported for it. Export with the script and the options that its README gives, from the same release as the runner. For an LLM, the KV cache (`-kv`) decides whether the model takes a position as well as the tokens.
    last: true
  - when: passes_all
    do: The call in your report passes as many inputs as its export has. Check that the app loads the file from that export, and that no example input is a list, tuple or dictionary, since each tensor in one counts as an input.
    last: true
  - when: index == "0" and no_arguments and language == "python"
    do: |
      Set the inputs, those that `torch.export.export` got as examples, before `execute()`:

      ```python
      {{ no_arguments }}.set_inputs([<INPUTS>])
      ```
    last: true
  - do: |
      {% set values = names if is_named else ["<INPUTS>"] %}
      Pass {% if too_many %}only{% else %}one value for each of{% endif %} the example inputs that `torch.export.export` was given, in that order{% if not too_many %}. They are not only for tracing: inference needs {% if takes > 2 %}all {{ takes | in_words }}{% else %}every one{% endif %}, on every call{% endif %}.
      {% if language == "java" %}

      ```java
      module.forward({% for value in values %}{% if is_named %}EValue.from({{ value }}){% else %}{{ value }}{% endif %}{% if not loop.last %}, {% endif %}{% endfor %});
      ```
      {% elif language == "cpp" %}

      ```cpp
      auto outputs = module.forward({ {{- values | join(", ") -}} });
      ```
      {% elif language == "python" %}

      ```python
      outputs = {{ module_call ~ ".forward" if module_call else "method.execute" }}([{{ values | join(", ") }}])
      ```
      {% endif %}
  - when: program.inputs
    do: Compare the call with what your program takes, which is {% for one in program.inputs[:8] %}{{ one }}{% if not loop.last %}, {% endif %}{% endfor %}{% if program.inputs[8:] %} and more{% endif %}.
  - when: not (program or is_named)
    do: To see what the file takes, print `Runtime.get().load_program(path).load_method("forward").metadata` in Python. Each tensor in a list, tuple or dictionary is one input, and an LLM with a KV cache takes the position as well as the tokens.
  - when: not too_many
    folded: true
    do: If the app should not have to supply an input, such as a mask, export a wrapper module whose `forward` takes only the real inputs and builds the rest.

sources:
  - https://github.com/pytorch/executorch/blob/v1.4.1/runtime/executor/method.cpp
  - https://github.com/pytorch/executorch/blob/v0.7.0/extension/module/module.cpp

examples:
  match:
    - text: "[method.cpp:1198] Invalid number of inputs provided. Expected 3, but got 2"
      facts: {expected: 3, given: 2}
      says: [fewer inputs, all three]
    - text: "The length of given input array (3) must be same as the number of inputs in method (2)."
      facts: {expected: 2, given: 3}
      says: [more inputs]
    - text: |
        ep = torch.export.export(net, (ids, mask, position))
        out = module.forward(EValue.from(ids));
        06-01 08:00:00.001: E/ExecuTorch(77): input 1 is none
      facts: {index: 1}
      says: [all three, EValue.from(position)]
    - text: "E 00:00:00.02 executorch:method.cpp:1560] Input 2 has not been set."
      says: [at least three]
    - text: "input size: 4 does not match method input size: 1"
      says: [more inputs]
    - text: "Input index (2) must be less than the number of inputs in method (2)."
      says: [more inputs]
    - "Given input index must be less than the number of inputs in method, but got 1 and 1"
    - text: "RuntimeError: Method 'forward' takes 1 inputs, but got 2"
      facts: {expected: 1, given: 2}
    - "RuntimeError: Method 'forward' has no inputs yet. Call set_inputs() before executing."
    - text: |
        ```
        method = Runtime.get().load_program(path).load_method("forward")
        method.execute()
        RuntimeError: Method 'forward' has no inputs yet. Call set_inputs() before executing.
        ```
      basis: certain
      says: ["method.set_inputs("]
    - text: |
        ```
        ep = torch.export.export(net, (ids, mask))
        out = module.forward(EValue.from(ids), EValue.from(mask));
        ```
        E/ExecuTorch(77): input 1 is none
      basis: likely
      says: [as many inputs as its export]
    - text: |
        ```
        $ ./llama_main --model_path net.pte
        [method.cpp:1198] Invalid number of inputs provided. Expected 1, but got 2
        ```
      basis: likely
      says: [makes the inputs itself]
      never: [module.forward]
  no_match:
    - "ValueError: input is None"
    - "Input 0 has unexpected scalar type: expected Float but was Long."
    - "output size: 4 is not equal to method output size: 1"
