id: guards-node-in-graph
title: A pass meets the node that checks the inputs
kind: usage
area: export
drilled: true
outranks: [lowering-pass-failed]

patterns:
  - 'While executing %_guards_fn\w* :'
  - match: 'call_module is not supported'
    with: ['\b_guards_fn\b']

clues:
  asks_for_none: ['check_guards=False']

project_fault: owner.export == "project" or owner.frame == "project"

basis:
  # ExecuTorch's scripts, and other libraries, call `module()` too.
  certain: (owner.frame or owner.export) == "reporter" and not asks_for_none

cause: |
  From torch 2.9 on, `ExportedProgram.module()` adds a node, `_guards_fn`, that checks the inputs, and ExecuTorch's passes cannot run it.
  It is no part of the model.

steps:
  - when: owner.export == "library" or owner.frame == "library"
    do: Upgrade the library that exports the model, which must call `module(check_guards=False)`.
    last: true
  - tried: ['check_guards=False']
    do: |
      Leave the node out, wherever you call `module()` for a quantizer or a pass:

      ```python
      captured = program.module(check_guards=False)
      ```

more: |
  torch leaves the node out by itself where a calling file has `executorch` in its path. That is why the same script can work in one folder and fail in another.

sources:
  - https://github.com/pytorch/executorch/blob/v1.4.1/exir/pass_base.py#L508
  - https://github.com/pytorch/executorch/blob/v1.4.1/docs/source/backends/arm-ethos-u/tutorials/ethos-u-getting-started.md

examples:
  match:
    - text: |
        ExportPassBaseError: call_module is not supported.

        While executing %_guards_fn : [num_users=0] = call_module[target=_guards_fn](args = (%x,), kwargs = {})
      says: [check_guards=False]
      basis: likely
    - text: |
        ```
        captured = program.module(check_guards=False)
        ```
        While executing %_guards_fn : [num_users=0] = call_module[target=_guards_fn](args = (%x,), kwargs = {})
      basis: likely
    - text: |
        $ optimum-cli export executorch --model gpt2 --recipe xnnpack
        While executing %_guards_fn : [num_users=0] = call_module[target=_guards_fn](args = (%x,), kwargs = {})
      says: [Upgrade the library]
    - text: |
        ```
        captured = torch.export.export(model, (x,)).module()
        ```
        ```
        ExportPassBaseError: call_module is not supported.
        While executing %_guards_fn : [num_users=0] = call_module[target=_guards_fn](args = (%x,), kwargs = {})
        ```
      basis: certain
  no_match:
    - "ExportPassBaseError: call_module is not supported.\n\nWhile executing %conv : [num_users=1] = call_module[target=conv]"
    - "    %_guards_fn : [num_users=0] = call_module[target=_guards_fn](args = (%x,), kwargs = {})"
