id: input-kind-mismatch
title: An input is not the kind of value that the method takes
kind: usage
area: runtime
drilled: true
statuses: [0x12]
basis:
  # A runner or a wrapper may build the input itself, and the bindings have lacked kinds that export
  # takes. None of them passes an array or a string.
  certain: >-
    ((owner.call or owner.frame) == "reporter" and not is_plain_value) or given is matching
    "^(numpy|str$)"

patterns:
  - 'Input (?P<input>\d+) was expected to have type (?P<expected>\w+) but was (?P<given>\w+)'
  - 'The (?P<input>\d+)-th input of method should have the same type as the input_evalue'
  - match: "(?:Unsupported (?:python type|pytype:)|Execution should not reach this point\\.) <class '(?P<given>[\\w.]+)'>"
    facts: {variant: python}
  - match: 'Inputs must be a tensor buffer or a flat sequence'
    facts: {variant: python}

let:
  is_plain_value: variant == "python" and given in ["float", "int", "bool", "NoneType"]

cause: |
  An input is not the kind of value that the method takes.
  {% if expected %}
  Input {{ input }} must be of type {{ expected }}, and the app passed {{ given }}.
  {% elif given %}
  The Python bindings cannot pass a {{ given }}.
  {% endif %}

steps:
  - when: owner.call == "project" and report.setting in ["runner", "adb-shell"]
    do: This runner makes the inputs itself, so it takes only a model that was exported for it. Export with the script and the options that its README gives, from the same release as the runner.
    last: true
  - when: is_plain_value
    do: Make that input a tensor, in the export's example and in the call, or leave it out of the exported method.
    last: true
  - when: given is matching "^numpy"
    do: |
      Convert the arrays to tensors before the call:

      ```python
      inputs = [torch.as_tensor(x) for x in inputs]
      ```
    last: true
  - when: given == "str"
    do: Turn the text into token ids first, and pass those as a tensor. The tokenizer is not part of the `.pte`.
    last: true
  - when: variant == "python"
    do: |
      Pass one flat list of tensors, in the export's order. Export flattens nested lists, tuples and dictionaries, so the call must too:

      ```python
      from torch.utils._pytree import tree_leaves

      inputs = tree_leaves(inputs)
      ```
    last: true
  - when: report.setting == "python" and input and expected != "Int"
    do: |
      Pass a tensor wherever the export's example was one, even for a single number:

      ```python
      inputs[{{ input }}] = torch.tensor([inputs[{{ input }}]])
      ```
    last: true
  - do: Pass a tensor wherever the export's example was a tensor, even for a single number, and a plain number only where it was one. Inputs are matched by position, so check their order too.

sources:
  - https://github.com/pytorch/executorch/blob/v1.4.1/runtime/executor/method.cpp
  - https://github.com/pytorch/executorch/blob/v1.4.1/extension/pybindings/pybindings.cpp

examples:
  match:
    - text: "[method.cpp:1080] Input 1 was expected to have type Tensor but was Int."
      facts: {input: 1, expected: Tensor, given: Int}
    - "The 1-th input of method should have the same type as the input_evalue, but get tag 4 and tag 1"
    - text: "RuntimeError: Unsupported python type <class 'numpy.ndarray'>. Ensure that inputs are passed as a flat list of tensors."
      says: [as_tensor]
    - text: "assert failed (false): Unsupported pytype: <class 'tuple'>"
      says: [tree_leaves]
    - "TypeError: Inputs must be a tensor buffer or a flat sequence"
    - text: "RuntimeError: Unsupported python type <class 'str'>. Ensure that inputs are passed as a flat list of tensors."
      basis: certain
      says: [token ids]
    - text: "RuntimeError: Unsupported python type <class 'float'>. Ensure that inputs are passed as a flat list of tensors."
      basis: likely
      says: [Make that input a tensor]
      never: [tree_leaves]
    - text: |
        [method.cpp:1080] Input 1 was expected to have type Tensor but was Int.
        RuntimeError: method->set_inputs() for method 'forward' failed with error 0x12
      basis: certain
      says: ["torch.tensor([inputs[1]])"]
    - text: |
        ```
        $ ./llama_main --model_path net.pte
        [method.cpp:1080] Input 1 was expected to have type Int but was Tensor.
        ```
      basis: likely
      says: [makes the inputs itself]
  no_match:
    - "assert failed (false): Execution should not reach this point"
