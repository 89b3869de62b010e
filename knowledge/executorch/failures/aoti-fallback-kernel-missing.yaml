id: aoti-fallback-kernel-missing
title: The CUDA or Metal backend lacks a fallback kernel
kind: limitation
area: backend

# The lasting fix is a kernel in the runtime, and the project's own models often lack one.
basis: likely

patterns:
  - '[Mm]issing fallback kernels \((?P<count>\d+) total\):(?: - (?P<first>[\w:.]+))?'

details:
  - '(?m)^\s*- (?P<kernel_name>aoti_torch_\w+|at::_ops::[\w:]+)'

let:
  foreign_export: (owner.export or owner.frame) in ["project", "library"]

placeholders:
  OPERATOR: the operator that the kernel is named after, such as `conv1d.default`
  FUNCTION: a function that computes it from simpler operators

cause: |
  AOTInductor, which compiles for the CUDA and Metal backends, wants to call PyTorch kernels that ExecuTorch's runtime does not have.
  {% if every.kernel_name %}It lacks {% for name in every.kernel_name[:5] %}{{ name }}{% if not loop.last %}, {% endif %}{% endfor %}{% if every.kernel_name[5:] %} and more{% endif %}.{% elif first %}The first is {{ first }}.{% endif %}

steps:
  - when: not foreign_export
    do: |
      Replace each of those operators with simpler ones that Inductor can generate code for, in the model or before lowering:

      ```python
      program = program.run_decompositions({torch.ops.aten.<OPERATOR>: <FUNCTION>})
      ```
  - do: Try the newest release, since these kernels are added to the runtime one by one.

sources:
  - https://github.com/pytorch/executorch/blob/v1.4.1/backends/aoti/aoti_backend.py
  - https://github.com/pytorch/executorch/blob/v1.4.1/docs/source/backends/cuda/cuda-overview.md

examples:
  match:
    - text: |
        RuntimeError: Method encoder missing fallback kernels (2 total):
          - aoti_torch_cuda_convolution
          - at::_ops::sort_stable::call
        Please add them to the AOTI backend.
      says: [aoti_torch_cuda_convolution, "at::_ops::sort_stable::call"]
    - text: |
        ```
        optimum-cli export executorch --model openai/whisper-small --recipe cuda --output_dir out
        RuntimeError: Method encoder missing fallback kernels (1 total):
          - aoti_torch_cuda_convolution
        ```
      says: [newest release]
      never: [run_decompositions]
  no_match:
    - "INFO: using fallback kernels for 2 operators"
