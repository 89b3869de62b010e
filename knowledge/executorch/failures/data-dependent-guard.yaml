id: data-dependent-guard
title: A branch or a size depends on tensor values
kind: limitation
area: export
drilled: true
outranks: [export-graph-break]

patterns:
  - match: 'Dynamic control flow is not supported|Data-dependent (?:branching|jump)|generic_jump TensorVariable'
    facts: {use: branch}
  - 'Could not guard on data-dependent expression (?P<expression>[^\n]+?) \(unhinted'
  - match: 'Could not extract specialized integer from data-dependent'
    facts: {use: integer}
  # u0 is a size read from data; s0 is an input's, which dynamic-shape-constraint-violated covers.
  - match: 'finite upper bound for symbolic expression [^\n]*\bu\d|to a concrete bounded integer\. Got tensor spec: TensorSpec\(dtype=[\w.]+, shape=\[[^\]]*\b[ui]\d'
    facts: {use: size}
  - '(?:DataDependentOutputException|DynamicOutputShapeException|(?:data dependent|dynamic shape) operator): (?P<operator>aten\.\w+)'
  - '(?i:could not guard on (?:a )?data[-\s]dependent)|whose value is data-dependent|Tried to use data-dependent value|Dynamic slicing (?:on data-dependent value|with Tensor arguments)'
  - 'Unsupported: (?:Data[-\s]dependent|Dynamic shape operator|(?:Unsupported )?Tensor\.(?:item|tolist)|call_method TensorVariable\(\) (?:item|tolist))'
  - match: 'GuardOnDataDependentSymNode'
    when: line is not matching "\\b(?:except|import|class|raise) "
  - match: '(?i)data[-\s]dependent (?:control flow|branch|shape|expression|guard|error)'
    with: ['(?i)(?:(?:cannot|can''t|unable to|fails? to|failed to) (?:be )?export|export(?:ing)?`? (?:fails|failed))']
  # A traceback that was cut before its last line.
  - 'in _?evaluate_expr raise self\._make_data_dependent_error'

details:
  - 'The following call raised this error: File "[^"\n]*?(?P<file>[\w.-]+\.py)", line (?P<file_line>\d+)'

derive:
  branch: use == "branch" or expression is matching "^Eq\\(u\\d+, 1\\)$|\\bz?uf\\d"

let:
  their_model: owner.frame == "project" or (owner.export == "project" and owner.frame != "reporter")
  asks_if_empty: tests_for_empty and expression is matching "^(?:Eq|Ne)\\(u\\d+, 0\\)$|^u\\d+ > 0$"

placeholders:
  CONDITION: the test of your `if`, as a tensor (without `.item()`)
  IF_TRUE: what its first branch computes
  IF_FALSE: what the other computes
  TENSOR: the tensor that holds the number
  LARGEST: the most that it can be

clues:
  tests_for_empty: ['\bif (?:not )?(?:len\(\w+\)|\w+\.(?:shape\[0\]|size\(0\)|numel\(\)))(?: (?:==|>) 0)?:']
  detects_boxes: [', in (?:non_max_suppression|\w*nms)\b']
  in_lowering: ['(?:exir|backends)[/\\]\S+\.py", line']
  # The frame of one of ExecuTorch's passes, directly above the question that could not be decided.
  asked_by_a_pass: ['(?:exir[/\\]passes|backends)[/\\]\S+\.py", line \d+, in \w+\n.*\n[\s^~]*(?:File "\S*torch[/\\](?:fx[/\\]experimental|__init__)|\S*GuardOnData)']
  leaves_a_loop: ['\bif .*\.(?:item|all|any)\(\).*:\s+break\b']
  llm_exporter: ['\bexport_(?P<value>llama|llm)\b']
  own_branch: ['\bdef forward\(.*\n(?:.*\n){0,12}\s+(?:if|while) .*\.(?:item|any|all|sum|max|min|mean)\(\)']

project_fault: asked_by_a_pass

basis:
  # ExecuTorch's passes and example models, and other libraries' models, read values too. So the
  # branch or the loop must be in the reporter's code, or the tracer must name it.
  certain: >-
    not (in_lowering or their_model) and (detects_boxes or (owner.frame != "library" and
    (asks_if_empty or leaves_a_loop or use == "branch" or (branch and (owner.last_frame ==
    "reporter" or own_branch)))))

cause: |
  A branch or a size in {% if asked_by_a_pass %}one of ExecuTorch's passes{% else %}the model{% endif %} depends on the values in a tensor, which export cannot know.
  {% if file %}It is in {{ file }}, line {{ file_line }}.{% elif operator %}It comes from {{ operator }}.{% endif %}{% if expression %} Export could not decide {{ expression }}.{% endif %}

steps:
  - when: their_model
    do: That code is ExecuTorch's own, and is tested with one version of torch. Use the torch that your release pins, and the script of that same release.
  - when: their_model and llm_exporter
    tried: ['--disable_dynamic_shape|enable_dynamic_shape\W+[Ff]alse']
    do: Export with {% if llm_exporter == "llm" %}`model.enable_dynamic_shape=False`{% else %}`--disable_dynamic_shape`{% endif %}, so that the position is not read from a tensor. The model then takes a prompt one token at a time.
  - when: their_model
    do: If it fails on an unchanged checkout with that torch, the example is at fault, and a maintainer must mend it.
    last: true
  - when: detects_boxes
    do: Non-maximum suppression keeps as many boxes as the values call for, so the usual one cannot be exported. End the exported model before it, and filter the boxes in the app.
    last: true
  - when: owner.frame == "library"
    do: That line is in another library. Try its newest release, or export only the submodules before and after that line, and do the step between them in the app.
    last: true
  - when: asks_if_empty
    do: An `if` cannot ask whether a filtered tensor is empty. Take that test out, return the tensor as it is, and handle the empty case in the app.
  - when: leaves_a_loop
    do: An exported loop cannot `break` on a tensor's value. Export one step, and run the loop and its test in the app.
    last: true
  - when: use == "integer"
    do: Python needs a real number there, as for a loop's count or a slice's step. Make it a constant, or export one step and run the loop in the app.
    last: true
  - when: branch
    tried: ['torch\.where\(']
    do: |
      Replace the Python `if` with `torch.where`, which computes both sides and picks one:

      ```python
      y = torch.where(<CONDITION>, <IF_TRUE>, <IF_FALSE>)
      ```
  - when: branch and report.version is not before "1.0.0"
    tried: ['torch\.cond\(']
    do: |
      Where a branch is costly, use `torch.cond`. Both must return the same shape and dtype, and change nothing outside:

      ```python
      y = torch.cond(<CONDITION>, lambda x: <IF_TRUE>, lambda x: <IF_FALSE>, (x,))
      ```
  - when: branch
    do: Export the test and each branch as methods of their own, and choose between them in the app.
    last: true
  - tried: ['torch\._check(?:_is_size)?\(']
    do: |
      Where a number that is read from a tensor becomes a size or an index, state its range:

      ```python
      n = <TENSOR>.item()
      torch._check(n >= 0)
      torch._check(n <= <LARGEST>)
      ```

      For a result of `nonzero` or of a mask, `n` is its `size(0)`.
  - do: If the value decides an `if`, use `torch.where` or `torch.cond`. Or end the exported model before that step, and do the rest in the app.

more: |
  Export runs the model on tensors that have shapes but no values, and `strict=False` does not change that. On a recent torch, `torch.export.draft_export(model, example_inputs)` lists all such places in one run.

sources:
  - https://github.com/pytorch/executorch/blob/v1.4.1/.wiki/export/common-pitfalls.md
  - https://github.com/pytorch/executorch/blob/v1.4.1/exir/sym_util.py

examples:
  match:
    - text: "GuardOnDataDependentSymNode: Could not guard on data-dependent expression u2 < 0 (unhinted: u2 < 0)."
      facts: {expression: "u2 < 0"}
      says: ["torch._check"]
    - text: "torch._dynamo.exc.Unsupported: Data-dependent branching"
      says: ["torch.cond"]
    - text: "UserError: Dynamic control flow is not supported at the moment."
    - text: "Could not extract specialized integer from data-dependent expression u0 (unhinted: u0)."
      says: ["loop"]
    - text: "torch._dynamo.exc.Unsupported: dynamic shape operator: aten.nonzero.default"
      facts: {operator: aten.nonzero}
    - text: "RuntimeError: Cannot evaluate a finite upper bound for symbolic expression u3 (int_oo) and no trace hint is available."
    - text: "My decoder cannot be exported because of data-dependent control flow"
    - text: "Cannot evaluate the shape upper bound of a dynamic-shaped tensor to a concrete bounded integer. Got tensor spec: TensorSpec(dtype=torch.int64, shape=[u0, 2]"
    - text: "  File \"torch/fx/experimental/symbolic_shapes.py\", line 5200, in _evaluate_expr\n    raise self._make_data_dependent_error("
    - text: "torch._dynamo.exc.Unsupported: call_method TensorVariable() item [] {}"
    - "torch._dynamo.exc.UserError: Could not guard on a data-dependent value"
    - "torch.fx.experimental.symbolic_shapes.GuardOnDataDependentSymNode"
    - text: "Could not guard on data-dependent expression zuf0 > 0.5 (unhinted: zuf0 > 0.5)."
      says: [torch.where]
      never: [nonzero]
    - text: |
        File "ops.py", line 240, in non_max_suppression
        GuardOnDataDependentSymNode: Could not guard on data-dependent expression Eq(u0, 0)
      says: [filter the boxes]
    - text: "    if kept.numel() == 0:\nGuardOnDataDependentSymNode: Could not guard on data-dependent expression Eq(u0, 0) (unhinted: Eq(u0, 0))"
      says: [empty case]
      basis: certain
    - text: |
        ```
        for _ in range(steps):
            if error.item() < tolerance:
                break
        ```
        Could not guard on data-dependent expression zuf0 < 0.01 (unhinted: zuf0 < 0.01).
      says: [Export one step]
      never: [torch.where]
    - text: |
        File "/home/me/net.py", line 12, in forward
        GuardOnDataDependentSymNode: Could not guard on data-dependent expression u0 < 0 (unhinted: u0 < 0).
      basis: likely
    - text: |
        ```
        y = torch.where(a > 0, a, b)
        z = torch.cond(y.sum() > 0, f, g, (y,))
        ```
        Could not guard on data-dependent expression Eq(u0, 1) (unhinted: Eq(u0, 1)).
      says: [methods of their own]
      never: [torch._check]
    - text: |
        ```
        torch._check(n >= 0)
        ```
        Could not guard on data-dependent expression u0 < 9 (unhinted: u0 < 9).
      basis: likely
    - text: |
        $ python -m extension.llm.export.export_llm --config qwen.yaml
          File "/src/executorch/examples/models/llama/attention.py", line 80, in update
        Could not guard on data-dependent expression u1 >= 0 (unhinted: u1 >= 0).
      says: [model.enable_dynamic_shape=False]
      never: [torch._check]
      basis: likely
    - text: |
        $ python -m examples.models.llama.export_llama -kv --disable_dynamic_shape

        Could not guard on data-dependent expression u1 >= 0 (unhinted: u1 >= 0).
      never: [one token at a time]
    - text: |
        File "/env/lib/python3.11/site-packages/transformers/models/detr/modeling_detr.py", line 90, in forward
        Could not guard on data-dependent expression Eq(u0, 1) (unhinted: Eq(u0, 1)).
      says: [another library]
      basis: likely
    - text: |
        File "executorch/backends/transforms/remove_clone_ops.py", line 40, in call
            if before.shape == after.shape:
        GuardOnDataDependentSymNode: Could not guard on data-dependent expression Eq(8, u0) (unhinted: Eq(8, u0)).
      says: [a bug in ExecuTorch itself]
  no_match:
    - "Cannot evaluate the shape upper bound of a dynamic-shaped tensor to a concrete bounded integer. Got tensor spec: TensorSpec(dtype=torch.int64, shape=[s0, 2]"
    - "except GuardOnDataDependentSymNode:"
    - "Does the runtime support data-dependent shapes?"
