id: export-graph-break
title: Export cannot trace some Python
kind: limitation
area: export
drilled: true

patterns:
  - match: '(?:Found|Unsupported input type|one of the (?:in|out)puts with type) `?<class ''(?P<container>[\w.]+)''>`?(?: in output, which is not a known type|\. Export only supports| is not supported or pytree-able)'
  - 'Mutating module attribute (?P<attribute>\w+) during export'
  - match: '_dynamo\.exc\.Unsupported: (?P<reason>[^\n]+)'
    # The tracer wraps the model's own errors, such as shapes that do not fit, in the same type.
    when: reason is not matching "failed to run FX node|when making fake tensor call"
  - '(?:TorchDynamo purposely graph breaks|Dynamo does not know how to trace|Attempt to trace forbidden callable)'
  - '_dynamo\.exc\.Unsupported(?:[^\w(,):]|$)|Attempted to call function marked as skipped|Unsupported: (?:call_(?:function|method)|''?inline in skipfiles|''?skip function)'
  # Under torch.compile, a graph break is only a warning.
  - match: 'Graph break due to unsupported'
    unless: ['UserWarning: Graph break|torch\.compile']
  # Backends raise these two as well, so the tracer must be named, and no backend be on the stack.
  - match: '(?P<reason>\.numpy\(\) is not supported for tensor subclasses|Cannot access data pointer of Tensor)'
    with: ['export[/\\](?:_trace|non_strict_utils)\.py|torch\.export\.export']
    unless: ['executorch[/\\]backends[/\\]\S*\.py", line']
    facts: {leaves_torch: "yes"}
  - '(?i)\bexport(?:\(\))?`? (?:fails|failed|stops|dies) (?:with|on|at|because of|due to) (?:an? )?(?:dynamo )?graph[-\s]break'

clues:
  is_dataclass: ['@(?:dataclasses\.)?dataclass\b']
  in_lowering: ['(?:exir|backends)[/\\]\S+\.py", line']
  is_not_strict: ['strict=False']

let:
  their_script: owner.export in ("project", "library") or owner.frame == "project"
  own_export: owner.export == "reporter" or owner.frame == "reporter"

basis:
  # ExecuTorch's exporters and passes call the tracer too.
  certain: >-
    (owner.frame or owner.export) == "reporter" and not (their_script or in_lowering) and (container
    or attribute or leaves_torch or (reason and not is_not_strict))

cause: |
  `torch.export` met Python code that it cannot trace.
  {% if container %}The model takes or returns a {{ container }}, which export cannot unpack.
  {% elif attribute %}`forward` assigns to the attribute {{ attribute }}.
  {% elif reason %}It stopped at {{ reason | truncate(140) }}.{% endif %}

steps:
  - when: their_script
    do: The script that you ran makes this export itself. Use the versions of torch and of the model's library that it pins; if it still fails, the script is at fault.
    last: true
  - when: container is matching "^transformers"
    tried: ['use_cache=False']
    do: Set `use_cache=False` and `return_dict=False` in the model's config, or export through `optimum-executorch`, which replaces the cache with a static one.
  - when: container and is_dataclass and container is not matching "^transformers"
    do: |
      Register the dataclass before you export:

      ```python
      torch.export.register_dataclass({{ container.split(".")[-1] }}, serialized_type_name="{{ container }}")
      ```
  - when: container
    do: Wrap the model in a module whose `forward` takes and returns only tensors, or tuples of them.
    last: true
  - when: owner.frame == "library" and (attribute or leaves_torch or is_not_strict)
    do: That line is in another library. Try its newest release, or export only the submodules that do not run it.
    last: true
  - when: attribute
    do: If it is state, make it a buffer with `register_buffer`, and update it in place with `copy_`. Otherwise use a local variable.
    last: true
  - when: leaves_torch
    do: The model hands a tensor to NumPy or native code, and a traced tensor has no data. Rewrite that step with torch operators, or move it out of `forward`.
    last: true
  - tried: ['strict=False']
    do: |
      Use the non-strict tracer, which runs your Python as it is:

      ```python
      program = torch.export.export(model, example_inputs, strict=False)
      ```
  - do: Move the call at which the trace stops out of `forward`, or rewrite it with torch operators.

sources:
  - https://github.com/pytorch/executorch/blob/v1.4.1/.wiki/export/common-pitfalls.md

examples:
  match:
    - text: "torch._dynamo.exc.Unsupported: Failed to trace builtin operator"
      says: ["strict=False", "Failed to trace builtin operator"]
    - text: "Unsupported: call_method UserDefinedObjectVariable(Tokenizer) encode"
    - text: "RuntimeError: Found <class 'transformers.cache_utils.DynamicCache'> in output, which is not a known type."
      says: ["use_cache=False"]
      basis: likely
    - text: "AssertionError: Mutating module attribute step during export."
      facts: {attribute: step}
    - text: "RuntimeError: .numpy() is not supported for tensor subclasses.\nThe error above occurred when calling torch.export.export."
    - text: "torch.export.export(net, (x,), strict=False)\nRuntimeError: .numpy() is not supported for tensor subclasses."
      basis: certain
      says: ["NumPy"]
    - text: "Explanation: Dynamo does not know how to trace method `read` of class `TextIOWrapper`"
    - text: "The export stops at a graph break in the tokenizer"
    - "Graph break due to unsupported builtin time.time"
    - text: "```\nmodel.config.use_cache=False\n```\nRuntimeError: Found <class 'transformers.utils.ModelOutput'> in output, which is not a known type."
      says: [Wrap the model]
    - text: "```\n@dataclass\nclass Boxes: ...\n```\nRuntimeError: Found <class '__main__.Boxes'> in output, which is not a known type."
      says: [register_dataclass(Boxes]
    - text: "```\nep = export(net, (x,), strict=False)\n```\ntorch._dynamo.exc.Unsupported: Failed to trace builtin operator"
      never: [non-strict]
      basis: likely
    - text: "$ python -m examples.portable.scripts.export -m emformer_join\ntorch._dynamo.exc.Unsupported: Failed to trace builtin operator"
      never: [strict=False]
      basis: likely
    - text: "  File \"/env/site-packages/timm/layers/pos_embed.py\", line 9, in forward\nAssertionError: Mutating module attribute grid during export."
      says: [another library]
  no_match:
    - "torch._dynamo.exc.Unsupported: Data-dependent branching"
    - "RuntimeError: .numpy() is not supported for tensor subclasses."
    - "torch._dynamo.exc.Unsupported: RuntimeError when making fake tensor call"
    - "UserWarning: Graph break due to unsupported builtin time.time"
