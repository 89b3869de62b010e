id: missing-inputs
title: The call passes too few or too many inputs
kind: usage
area: runtime
statuses: [0x12]
remedy: all-inputs

patterns:
  - 'Invalid number of inputs provided(?:\. Expected (?P<expected>\d+), but got (?P<given>\d+))?'
  - 'length of given input array \((?P<given>\d+)\) must be (?:the )?same as the number of inputs(?: in method \((?P<expected>\d+)\))?'
  - 'input size: (?P<given>\d+) does not match method input size: (?P<expected>\d+)'
  - '\binput (?P<index>\d+) is none\b'
  - '\bInput (?P<index>\d+) has not been set'
  - 'Input index \((?P<surplus>\d+)\) must be less than the number of inputs in method \((?P<expected>\d+)\)'
  - 'input index must be less than the number of inputs in method, but got (?P<surplus>\d+) and (?P<expected>\d+)'

cause: |
  {% set names = report.export_inputs.split(", ") if report.export_inputs else [] %}
  {% set takes = (expected or (program.inputs | length if program else names | length)) | int %}
  {% set takes = 0 if index and takes <= index | int else takes %}
  {% if surplus or (given and takes and given | int > takes) %}
  The call passes more inputs than the model was exported with.
  {% elif index or (given and takes) %}
  The call passes fewer inputs than the model was exported with.
  {% else %}
  The call does not pass as many inputs as the model was exported with.
  {% endif %}
  {% if takes %}
  The model takes {{ takes | in_words }} input{% if takes > 1 %}s{% endif %}{% if names | length == takes and "input " not in report.export_inputs %} ({% for name in names %}{{ name }}{% if not loop.last %}, {% endif %}{% endfor %}){% endif %}{% if given %}, and the call passes {{ given | in_words }}{% endif %}.
  {% endif %}
  {% if index == "0" %}
  Not even the first, input 0, was set.
  {% elif index %}
  Counting from 0, input {{ index }} is the first that was not set{% if not takes %}, so the model takes at least {{ (index | int + 1) | in_words }}{% endif %}.
  {% endif %}

fix: |
  {% set names = report.export_inputs.split(", ") if report.export_inputs else [] %}
  {% set takes = (expected or (program.inputs | length if program else names | length)) | int %}
  {% set takes = 0 if index and takes <= index | int else takes %}
  {% set named = names | length == takes and report.export_inputs is matching "^\\w+(, \\w+)*$" %}
  {% set found = namespace(names=names if named else []) %}
  {% for n in range([takes or index | default(1) | int + 1, 8] | min) if not named %}
  {% set found.names = found.names + ["input" ~ n] %}
  {% endfor %}
  {% set values = found.names + ([] if named or 0 < takes <= 8 else ["..."]) %}
  {% if surplus or (given and takes and given | int > takes) %}
  pass only the inputs that were given to `torch.export.export` as examples, in that order. To use more, export again with them among the examples.
  {% else %}
  pass one value for each example input that was given to `torch.export.export`, in that order and with the same shapes and dtypes. They are not only for training or tracing: inference needs {% if takes > 2 %}all {{ takes | in_words }}{% else %}every one{% endif %}, on every call.
  {% endif %}

  {% if report.api == "java" or (report.platform == "android" and not report.api) %}
  ```java
  module.forward(
  {% for value in values %}
      {%+ if value == "..." %}...{% else %}EValue.from({{ value }}){% endif %}{% if loop.last %});{% else %},{% endif +%}
  {% endfor %}
  ```
  {% elif report.api == "swift" %}
  ```swift
  let outputs = try module.forward([{{ values | join(", ") }}])
  ```
  {% elif report.api == "cpp" %}
  ```cpp
  auto outputs = module.forward({ {{- values | join(", ") -}} });
  ```
  {% else %}
  ```python
  outputs = method.execute([{{ values | join(", ") }}])
  ```
  {% endif %}

  {% if program.inputs %}
  Your program takes {% for one in program.inputs[:8] %}{{ one }}{% if not loop.last %}, {% endif %}{% endfor %}{% if program.inputs[8:] %} and more{% endif %}.
  {% elif not takes %}
  To list them, run `edgetriage inspect model.pte`, or look at the export call.
  {% endif %}

more: |
  - If the app should not have to supply an input, such as a mask, export a wrapper module whose `forward` takes only the real inputs and builds the rest.
  - Lists, tuples and dictionaries among the examples are flattened: each tensor in them is one input. So is each keyword argument.
  - An LLM exported with a KV cache takes the position as well as the tokens.
  - This prints what a program takes:

  ```python
  from executorch.runtime import Runtime
  print(Runtime.get().load_program("model.pte").load_method("forward").metadata)
  ```

sources:
  - https://github.com/pytorch/executorch/blob/v1.4.1/runtime/executor/method.cpp
  - https://github.com/pytorch/executorch/blob/v0.7.0/extension/module/module.cpp

examples:
  match:
    - text: "[method.cpp:1198] Invalid number of inputs provided. Expected 3, but got 2"
      facts: {expected: 3, given: 2}
      says: [fewer inputs, "[input0, input1, input2]"]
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
  no_match:
    - "ValueError: input is None"
    - "Input 0 has unexpected scalar type: expected Float but was Long."
    - "output size: 4 is not equal to method output size: 1"
