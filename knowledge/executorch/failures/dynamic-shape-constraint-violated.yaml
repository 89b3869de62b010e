id: dynamic-shape-constraint-violated
title: The model does not hold over the declared range
kind: usage
area: export
drilled: true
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

unless:
  # The guard is torch's own limit for 64-bit sizes, which no declaration can break.
  - 'generated guard .*[<!]=[ ]*922337203685477580\d'

details:
  - 'Suggested fixes: (?P<suggestion>\w+ = (?:torch\.export\.)?Dim\(''\w+''(?:, m(?:in|ax)=\d+)*\))(?: (?P<multiple>\w+ = \d+\*\w+(?:[ ][+-][ ]\d+)?))?'

clues:
  recurrent: ['\bnn\.(?P<value>LSTM|GRU|RNN)\b']
  in_lowering: ['(?:exir|backends)[/\\]\S+\.py", line']
  declares: ['\bDim\(["]|\bdynamic_shapes[ ]?=']
  custom_operator: ['torch\.ops\.load_library\(|torch\.library\.']
  llm_exporter: ['\bexport_(?P<value>llama|llm)\b']

let:
  their_script: owner.export in ("project", "library") or owner.frame == "project"
  own_export: owner.export == "reporter" or owner.frame == "reporter" or declares or recurrent or custom_operator

placeholders:
  LARGEST: the largest size that the app will pass
  INPUT: the example input
  DIMENSION: the number of that dimension
  LAYER: your recurrent layer
  FEATURES: its input size

basis:
  # ExecuTorch's exporters declare ranges too, and its passes can fix a size that export left free.
  certain: >-
    own_export and not their_script and (unbounded or (not in_lowering and (example or suggestion or
    constant in ("0", "1") or (recurrent and constant))))

cause: |
  The model does not hold for every size that `dynamic_shapes` declares.
  {% if example %}The example input has size {{ example }}, outside the declared {{ lowest }} to {{ highest }}.
  {% elif unbounded %}One dimension has no maximum, so its memory cannot be planned.
  {% elif constant %}Tracing fixed {{ dim }} at {{ constant }}.
  {% elif guard %}For {{ dim }}, the code requires {{ guard | truncate(160) }}.
  {% elif dim %}The dimension is {{ dim }}.{% endif %}

steps:
  - when: their_script and llm_exporter
    tried: ['--disable_dynamic_shape|enable_dynamic_shape\W+[Ff]alse']
    do: Export with {% if llm_exporter == "llm" %}`model.enable_dynamic_shape=False`{% else %}`--disable_dynamic_shape`{% endif %}. The model then takes a prompt one token at a time.
  - when: their_script
    do: The script that you ran declares these sizes itself. Use the versions of torch and of the model's library that it pins; if it still fails, the script is at fault.
    last: true
  - when: example
    do: Widen the `Dim` so that it includes {{ example }}, or export with an example input inside the range.
    last: true
  - when: unbounded
    do: |
      Give every dynamic dimension a maximum, in place of `Dim.AUTO` or a bare `Dim`:

      ```python
      size = torch.export.Dim("size", max=<LARGEST>)
      ```
    last: true
  - when: constant in ("0", "1")
    do: |
      Export with an example of size 2 or more in that dimension, since sizes 0 and 1 are always taken as fixed:

      ```python
      <INPUT> = torch.cat([<INPUT>, <INPUT>], dim=<DIMENSION>)
      ```
    last: true
  - when: recurrent and constant
    do: |
      Export unrolls {{ recurrent }} over time, which fixes the sequence's length. Pad to one length, or export a single step and feed the state back in the app:

      ```python
      layer = <LAYER>
      state = torch.zeros(layer.num_layers, 1, layer.hidden_size)
      program = torch.export.export(layer, (torch.rand(1, 1, <FEATURES>), {% if recurrent == "LSTM" %}(state, state.clone()){% else %}state{% endif %}){% if report.torch is matching "^2\\.9\\." %}, strict=True{% endif %})
      ```
    last: true
  - when: custom_operator and constant
    do: Check your custom operator's fake (meta) kernel, which must pass sizes on as symbols. In Python, do not call `int()` on them; in C++, use `sym_sizes()` in place of `sizes()`.
  - when: suggestion
    do: |
      Declare only the sizes that the model accepts. These are the ones that torch suggests:

      ```python
      {{ suggestion }}
      {% if multiple %}
      {{ multiple }}
      {% endif %}
      ```
  - when: guard and not suggestion
    do: Declare only sizes that meet that condition. Lower `max` or raise `min` for a bound, and where the size must be a multiple, derive it, as in `8 * Dim("blocks", max=128)`.
  - tried: ['TORCH_LOGS=\S*dynamic\S* python']
    do: Run the export with `TORCH_LOGS="+dynamic"` to find the line that limits the size, which the log marks with `eval` or `guard added`. Usual causes are another input of that size without the same `Dim`, a literal in `view`, and `int()`, `len()` or a Python loop over that dimension.

more: |
  `Dim.AUTO` is no way round this: it quietly fixes a size that cannot vary, and sets no maximum for one that can.

sources:
  - https://github.com/pytorch/executorch/blob/v1.4.1/.wiki/export/common-pitfalls.md

examples:
  match:
    - text: "UserError: Constraints violated (frames)!\n  - You marked frames as dynamic but your code specialized it to be a constant (300)."
      facts: {dim: frames, constant: 300}
    - text: "  - Not all values of batch = L['img'].size()[0] in the specified range batch <= 8 are valid because batch was inferred to be a constant (1)."
      says: ["size 2 or more"]
      basis: likely
    - text: "  - Not all values of h = L['img'].size()[2] in the specified range h <= 640 satisfy the generated guard Eq(Mod(L['img'].size()[2], 32), 0)."
      says: ["Mod(L['img'].size()[2], 32)"]
    - text: "torch._dynamo.exc.UserError: 512 not in range [2, 128]"
      facts: {example: 512, highest: 128}
    - text: "ValueError: Found the following conflicts between user-specified ranges and inferred ranges from model tracing:"
    - text: "RuntimeError: Cannot evalute the shape upper bound of a dynamic-shaped tensor to a concrete bounded integer."
      says: ["max=<LARGEST>"]
    - text: "  - The values of m = L['mask'].size()[1] and n = L['ids'].size()[1] must always be equal."
    - text: "  File \"torch/_dynamo/eval_frame.py\", line 1400, in inner\n    raise constraint_violation_error"
    - text: "With dynamic_shapes, export ends in a constraint violation"
    - "UserError: Found the following conflicts: export 0/1 specialized due to hint of 1 for dimension inputs['x'].shape[0]."
    - "torch.fx.experimental.symbolic_shapes.ConstraintViolationError"
    - text: "```\nself.rnn = nn.GRU(8, 8)\n```\nYou marked steps as dynamic but your code specialized it to be a constant (20)."
      basis: certain
      says: [unrolls]
    - text: "```\ntorch.ops.load_library('ops.so')\n```\nYou marked n as dynamic but your code specialized it to be a constant (20)."
      says: [sym_sizes]
    - text: "UserError: Constraints violated (n)!\nSuggested fixes:\n  n = Dim('n', max=64)"
      says: ["n = Dim('n', max=64)"]
    - text: "$ TORCH_LOGS=+dynamic python to_pte.py\nUserError: Constraints violated (n)!"
      never: [guard added]
      basis: likely
    - text: "$ python -m examples.models.llama.export_llama -kv\nUserError: Constraints violated (token_dim)!"
      says: [--disable_dynamic_shape]
      never: [TORCH_LOGS]
      basis: likely
    - text: "$ python -m extension.llm.export.export_llm model.enable_dynamic_shape=False\nUserError: Constraints violated (token_dim)!"
      never: [one token at a time]
  no_match:
    - "except ConstraintViolationError as error:\n    raise"
    - "IndexError: 7 not in range [0, 4]"
