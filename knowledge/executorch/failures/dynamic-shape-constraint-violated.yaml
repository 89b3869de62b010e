id: dynamic-shape-constraint-violated
title: The model does not hold over the declared range
kind: usage
area: export
outranks: [export-graph-break]
patterns:
  - 'You marked (?P<dim>\S+) as dynamic but your code specialized it to be a constant \((?P<constant>\d+)\)'
  - 'because (?P<dim>\S+) was inferred to be a constant \((?P<constant>\d+)\)'
  - 'Not all values of (?P<dim>\w+) .*satisfy the generated guard (?P<guard>[^\n]*[^.\s])'
  - '(?:ConstraintViolationError|UserError): (?P<example>\d+) not in range \[(?P<lowest>\d+), (?P<highest>\w+)\]'
  - 'export 0/1 specialized due to hint of (?P<constant>[01]) for dimension (?P<dim>\S+\])'
  - '[Cc]onstraints violated \((?P<dim>\w+)[,)]'
  - 'Constraints violated(?: \(|!)|Error: Constraints violated|have been specialized and CANNOT be dynamic|conflicts between user-specified ranges and inferred ranges'
  - match: 'ConstraintViolationError'
    when: line is not matching "\\b(?:except|import|class|raise) "
  # Up to 0.4 the message is misspelt.
  - match: 'Cannot evalua?te the shape upper bound of a dynamic-shaped tensor'
    unless: ['TensorSpec\(dtype=[\w.]+, shape=\[[^\]]*\b[ui]\d']
    facts: {unbounded: "yes"}
  - 'Specializations unexpectedly required|\.size\(\)\[\d+\] must always be (?:equal|related)'
  - 'Not all values of (?P<dim>\w+) = .*in the specified range'
  # A traceback that was cut before its last line.
  - 'in inner raise constraint_violation_error'
  - match: '(?i)\bconstraints? (?:(?:are|is) )?violat(?:ed|ion)'
    with: ['\bDim\(|dynamic_shapes']
    when: line is not matching "\\b(?:except|import|class|raise) "
details:
  - 'Suggested fixes: (?P<suggestion>\w+ = [^\n]*Dim\([^\n]*\))'
  - '\bnn\.(?P<recurrent>LSTM|GRU|RNN)\('
cause: |
  The model does not hold for every size that `dynamic_shapes` declares.
  {% if example %}The example input has size {{ example }}, outside the declared {{ lowest }} to {{ highest }}.
  {% elif unbounded %}One dimension has no maximum, so its memory cannot be planned.
  {% elif constant %}Tracing fixed {{ dim }} at {{ constant }}.
  {% elif guard %}For {{ dim }}, the code requires {{ guard }}.
  {% elif dim %}The dimension is {{ dim }}.{% endif %}
fix: |
  {% if example %}
  widen the `Dim` so that it includes {{ example }}, or export with an example input inside the range.
  {% elif unbounded %}
  give every dynamic dimension a maximum, in place of `Dim.AUTO` or a bare `Dim`:

  ```python
  length = torch.export.Dim("length", max=1024)  # your largest input
  ```
  {% elif constant in ("0", "1") %}
  export with an example of size 2 or more in that dimension. Sizes 0 and 1 are always taken as fixed.
  {% elif recurrent and constant %}
  {{ recurrent }} is unrolled over time, which fixes the sequence length. Pad to a fixed length, or export one step and loop in the app. For an LSTM on a recent torch, try exporting inside `with torch.export._patches.register_lstm_while_loop_decomposition():`.
  {% elif guard or suggestion %}
  declare only sizes that the model accepts{% if suggestion %}; torch suggests {{ suggestion }}{% endif %}. Lower `max` or raise `min` for a bound, and derive the dimension where it must be a multiple:

  ```python
  length = 8 * Dim("blocks", max=128)  # 8, 16, ... 1024
  ```
  {% else %}
  find the line that pins the size, which the log marks with `eval` or `guard added`:

  ```sh
  TORCH_LOGS="+dynamic" python your_export.py
  ```

  Usual causes: another input has the same size and lacks the same `Dim`; a literal in `view`, or a buffer of fixed size; `int()`, `len()` or a Python loop over that dimension; a custom operator whose fake implementation uses plain integers.
  {% endif %}
more: |
  `Dim.AUTO` is no way round this: it quietly fixes a size that cannot vary, and sets no maximum for one that can. The Llama exporter takes `--disable_dynamic_shape` if you do not need them.
sources:
  - https://github.com/pytorch/executorch/blob/v1.4.1/.wiki/export/common-pitfalls.md
examples:
  match:
    - text: "UserError: Constraints violated (frames)!\n  - You marked frames as dynamic but your code specialized it to be a constant (300)."
      facts: {dim: frames, constant: 300}
    - text: "  - Not all values of batch = L['img'].size()[0] in the specified range batch <= 8 are valid because batch was inferred to be a constant (1)."
      says: ["size 2 or more"]
    - text: "  - Not all values of h = L['img'].size()[2] in the specified range h <= 640 satisfy the generated guard Eq(Mod(L['img'].size()[2], 32), 0)."
      says: ["Mod(L['img'].size()[2], 32)"]
    - text: "torch._dynamo.exc.UserError: 512 not in range [2, 128]"
      facts: {example: 512, highest: 128}
    - text: "ValueError: Found the following conflicts between user-specified ranges and inferred ranges from model tracing:"
    - text: "RuntimeError: Cannot evalute the shape upper bound of a dynamic-shaped tensor to a concrete bounded integer."
      says: ["max=1024"]
    - text: "  - The values of m = L['mask'].size()[1] and n = L['ids'].size()[1] must always be equal."
    - text: "  File \"torch/_dynamo/eval_frame.py\", line 1400, in inner\n    raise constraint_violation_error"
    - text: "With dynamic_shapes, export ends in a constraint violation"
  no_match:
    - "except ConstraintViolationError as error:\n    raise"
    - "IndexError: 7 not in range [0, 4]"
