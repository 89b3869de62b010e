id: tvm-weights-not-passed
title: A Relax function is called without its weights
kind: usage
area: python

patterns:
  - match: 'Invoking function (?P<function>\w+) requires (?P<wanted>\d+) inputs but only (?P<given>\d+) inputs are provided'
    when: &too_few given | int < wanted | int
  - match: 'Invoking function (?P<function>\w+) expects (?P<wanted>\d+) arguments(?: \([^)]*\))?, but (?P<given>\d+) arguments were provided'
    when: *too_few

clues:
  from_module: ['\.export_tvm\(']
  kept_as_input: ['keep_params_(?:as|in)_input[ ]?=[ ]?True']
  passes_them: ['\]\([^)\n]*\*\w|BindParams']

basis:
  # Only these two ways of import make weights into parameters on purpose.
  certain: (from_module or kept_as_input) and not passes_them and owner.frame not in ["project", "library"]

cause: |
  The function was called with fewer arguments than it has parameters.
  {% if wanted %}
  {{ function }} takes {{ wanted }}, and was given {{ given }}.
  {% endif %}
  {% if from_module or kept_as_input %}Imported in this way, each weight is a parameter too, after the inputs.{% endif %}

steps:
  - when: from_module
    do: Pass the weights after the inputs, as in `vm["{{ function or "forward" }}"](x, *params)`. Make one TVM tensor for each entry of the list that `export_tvm` returns second, in that order.
    last: true
  - when: kept_as_input
    do: Take the weights out with `mod, params = relax.frontend.detach_params(mod)`, and pass `*params["main"]` after the inputs, on the same device.
    last: true
  - do: Print the module to see the function's parameters, and pass a value for each. Weights may be among them.

sources:
  - https://github.com/apache/tvm/blob/v0.26.0/src/runtime/vm/vm.cc#L675
  - https://github.com/apache/tvm/blob/v0.26.0/docs/get_started/tutorials/quick_start.py#L146-L148
  - https://github.com/apache/tvm/blob/v0.26.0/python/tvm/relax/frontend/common.py#L26

examples:
  match:
    - text: "```python\nmod, spec = net.export_tvm(spec=shapes)\n```\n```\nValueError: Invoking function forward requires 3 inputs but only 1 inputs are provided.\n```"
      basis: certain
      says: [export_tvm]
    - text: "```python\nmod = from_exported_program(program, keep_params_as_input=True)\n```\n```\nValueError: Invoking function main expects 3 arguments (x, p_weight, p_bias), but 1 arguments were provided.\n```"
      basis: certain
      says: [detach_params]
    - text: "ValueError: Invoking function main expects 2 arguments (a, b), but 1 arguments were provided."
      basis: likely
  no_match:
    - "ValueError: Invoking function main expects 1 arguments (x), but 2 arguments were provided."
