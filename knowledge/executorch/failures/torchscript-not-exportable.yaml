id: torchscript-not-exportable
title: A TorchScript module is given to export
kind: usage
area: export
basis:
  # An example or another library may load a TorchScript model itself.
  certain: (owner.frame or owner.export) not in ["project", "library"]
drilled: true

patterns:
  - 'Exporting a ScriptModule is not supported'

cause: |
  The model is TorchScript, and `torch.export` takes only an ordinary `nn.Module`.

steps:
  - do: |
      If you have the model's Python class, export that, with its weights loaded. If you have only the TorchScript file, try torch's converter, which is experimental:

      ```python
      from torch._export.converter import TS2EPConverter

      converted = TS2EPConverter(model, example_inputs, {}).convert()
      program = torch.export.export(converted.module(), example_inputs)
      ```

sources:
  - https://github.com/pytorch/executorch/blob/v1.4.1/docs/source/using-executorch-export.md

examples:
  match:
    - text: "ValueError: Exporting a ScriptModule is not supported. Maybe try converting your ScriptModule"
      basis: certain
    - text: |
        ```
        model = torch.jit.load("net.pt")
        program = torch.export.export(model, (x,))
        ```
        ```
        ValueError: Exporting a ScriptModule is not supported. Maybe try converting your ScriptModule
        ```
      basis: certain
    - text: "```\n$ optimum-cli export executorch --model m\nValueError: Exporting a ScriptModule is not supported. Maybe try converting your ScriptModule to an ExportedProgram using `TS2EPConverter(mod, args, kwargs).convert()` instead.\n```"
      basis: likely
  no_match:
    - "Can ExecuTorch run a ScriptModule?"
