id: input-kind-mismatch
title: An input is not the kind of value that the method takes
kind: usage
area: runtime
statuses: [0x12]

patterns:
  - 'Input (?P<input>\d+) was expected to have type (?P<expected>\w+) but was (?P<given>\w+)'
  - 'The (?P<input>\d+)-th input of method should have the same type as the input_evalue'
  - match: "(?:Unsupported (?:python type|pytype:)|Execution should not reach this point\\.) <class '(?P<given>[\\w.]+)'>"
    facts: {variant: python}

cause: |
  An input is not the kind of value that the method takes.
  {% if expected %}
  Input {{ input }} must be of type {{ expected }}, and the app passed {{ given }}.
  {% elif given %}
  The Python bindings cannot pass a {{ given }}.
  {% endif %}

fix: |
  {% if given is matching "^numpy" %}
  convert each array with `torch.from_numpy(array)`, and pass the tensors as one flat list.
  {% elif given == "str" %}
  turn the text into token ids first, and pass those as a tensor. The tokenizer is not part of the `.pte`.
  {% elif variant == "python" %}
  pass one flat list of tensors, in the export's order. Export flattens nested lists, tuples and dictionaries, so the call must too:

  ```python
  from torch.utils._pytree import tree_leaves
  outputs = method.execute(tree_leaves(inputs))
  ```
  {% else %}
  pass a tensor wherever the export's example was a tensor, even for a single number, and a plain number only where it was one. Inputs are matched by position, so check their order too.
  {% endif %}

sources:
  - https://github.com/pytorch/executorch/blob/v1.4.1/runtime/executor/method.cpp
  - https://github.com/pytorch/executorch/blob/v1.4.1/extension/pybindings/pybindings.cpp

examples:
  match:
    - text: "[method.cpp:1080] Input 1 was expected to have type Tensor but was Int."
      facts: {input: 1, expected: Tensor, given: Int}
    - "The 1-th input of method should have the same type as the input_evalue, but get tag 4 and tag 1"
    - text: "RuntimeError: Unsupported python type <class 'numpy.ndarray'>. Ensure that inputs are passed as a flat list of tensors."
      says: [from_numpy]
    - text: "assert failed (false): Unsupported pytype: <class 'tuple'>"
      says: [tree_leaves]
  no_match:
    - "assert failed (false): Execution should not reach this point"
