id: input-constant-changed
title: A plain number was fixed at export, and the app passes another
kind: usage
area: runtime
drilled: true
statuses: [0x12]
basis:
  # A runner or a wrapper may choose the value itself.
  certain: owner.call == "reporter" or (given and not (owner.call or owner.export == "project"))

patterns:
  - '(?:The (?P<input>\d+)-th )?input of method should have the same value as the input_evalue(?:, but g[eo]t (?P<exported>-?\d+(?:\.\d+)?) and (?P<given>-?\d+(?:\.\d+)?))?'

cause: |
  An input that is not a tensor was fixed at export, and the app passes another value.
  {% if given %}
  {% if input %}Input {{ input }}{% else %}It{% endif %} was exported as {{ exported }}, and the app passed {{ given }}.
  {% endif %}

steps:
  - when: owner.export in ["project", "library"]
    do: That exporter builds the value into the graph. Pass {% if exported %}{{ exported }}{% else %}the value that it used{% endif %}, or run the model with the runner that it was exported for, from the same release.
    last: true
  - do: |
      Export builds a Python number, bool or string into the graph as a constant. Make that input a tensor, in the example and in the app, and export again{% if input and exported %}:

      ```python
      example_inputs = (*example_inputs[:{{ input }}], torch.tensor([{{ exported }}]), *example_inputs[{{ input | int + 1 }}:])
      ```
      {% else %}.{% endif %}
  - do: If the value chooses between branches of `forward`, export one method for each.

sources:
  - https://github.com/pytorch/executorch/blob/v1.4.1/runtime/executor/method.cpp#L1256-L1313

examples:
  match:
    - text: "[method.cpp:1262] The 1-th input of method should have the same value as the input_evalue, but got 0 and 7"
      facts: {input: 1, exported: 0, given: 7}
    - "The 2-th input of method should have the same value as the input_evalue, but get fast and slow"
    - text: |
        ```
        method.execute([tokens, 7])
        ```
        [method.cpp:1262] The 1-th input of method should have the same value as the input_evalue, but got 0 and 7
      basis: certain
      says: ["torch.tensor([0])"]
    - text: |
        ```
        $ python -m examples.models.llama.export_llama -kv
        $ ./llama_main --model_path llama.pte
        [method.cpp:1262] The 1-th input of method should have the same value as the input_evalue, but got 0 and 7
        ```
      basis: likely
      says: [same release]
      never: [example_inputs]
  no_match:
    - "The 1-th input of method should have the same type as the input_evalue, but get tag 4 and tag 1"
