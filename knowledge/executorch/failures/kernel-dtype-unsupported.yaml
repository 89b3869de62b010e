id: kernel-dtype-unsupported
title: A kernel does not take that dtype
kind: limitation
area: runtime
drilled: true
statuses: [0x12]
basis:
  # PyTorch takes more dtypes than the kernels do, so most such reports ask for one more. A model in
  # float64 is seldom meant.
  certain: dtype == "Double" and not variant and owner.export == "reporter"

patterns:
  - 'Unhandled dtype `?(?P<dtype>\w+)`? for `?(?P<function>[\w:]+(?:\.\w+)?)'
  - match: "dtype '(?P<code>\\d+)' not selected for operator (?P<function>[\\w:]+(?:\\.\\w+)?)"
    facts: {variant: selective}
  - 'Unhandled (?:input |out |output )?dtype:? `?(?:(?P<code>\d+)|(?P<dtype>[A-Z]\w+))'
  - match: 'Unsupported (?:input )?dtype(?: output)?:? (?P<code>\d+)\b'
    with: ['(?:op_\w+|runner|text_decoder_runner)\.(?:cpp|h):\d+|assert failed']
  - '(?:Query|input dtype) must be (?:(?P<wanted>Float) type|Float, Half|Float or Half)'
  - 'Expected indices tensor to have (?P<wanted>Long) or Int scalar types|indices must be of Long \(int64_t\) type'
  - 'Expected to find [\w, ]+ type, but tensor has type (?P<dtype>\w+)'
  - 'Check failed \(\w+\.scalar_type\(\) != (?:\w+::)*ScalarType::(?P<dtype>\w+)\)'
  - '(?:Check|assert) failed \(\w+\.scalar_type\(\) == (?:\w+::)*ScalarType::(?P<wanted>\w+)'
  - 'Check failed \(\(?(?:\w+::)*(?:check_tensor_dtype|tensor_is_(?:real\w*|floating|integral|bool)_type)\('
  - 'Expected (?:index|indices) to have type of (?P<wanted>Long)(?: or Int)?, but found (?P<dtype>\w+)|Expected dtype int64 for index; index\.scalar_type'
  - match: 'inputs_portable\.cpp:\d+\] Unsupported scalar type (?P<code>\d+)'
    facts: {variant: runner}

details:
  - 'KernelCall failed at instruction \S+ in operator (?P<operator>\w+::\w+(?:\.\w+)?)'

derive:
  dtype: '{"0": "Byte", "1": "Char", "2": "Short", "3": "Int", "4": "Long", "5": "Half", "6": "Float", "7": "Double", "11": "Bool", "15": "BFloat16"}[code]'

let:
  torch_names: {Long: int64, Int: int32, Bool: bool, Char: int8, Byte: uint8, Float: float32}

placeholders:
  TENSOR: the tensor that goes into that operator

clues:
  selects_from_the_model: ['SELECT_OPS_(?:FROM_)?MODEL=']

cause: |
  {% if variant == "runner" and not function %}
  This build of the example runner cannot fill an input of that dtype{% if dtype %} ({{ dtype }}){% endif %}.
  {% else %}
  The kernel exists, but not for that dtype.
  {% if operator or function %}{{ operator or function }}{% else %}It{% endif %} {% if dtype %}was given {{ dtype }}{% else %}refused one of its tensors{% endif %}{% if wanted %}, and takes {{ wanted }}{% endif %}{% if variant == "selective" %}, which this selective build left out{% endif %}.
  {% endif %}

steps:
  - when: variant == "selective" and not selects_from_the_model
    do: A dtype-selective build keeps only the dtypes of the model that it was given. Build the runtime again with `-DEXECUTORCH_SELECT_OPS_MODEL` set to the `.pte` that you run.
    last: true
  - when: variant == "selective"
    do: Check that the build was given the very `.pte` that you run. If so, the selection has missed a dtype, which is for a maintainer to mend. Until then, build without `-DEXECUTORCH_DTYPE_SELECTIVE_BUILD`.
    last: true
  - when: owner.export in ["project", "library"]
    do: '{% if dtype in ["Half", "BFloat16"] %}Export in float32 (for `export_llama`, with `-d fp32`), or use{% else %}Use{% endif %} the newest release for both the export and the runtime. If the model is one that this exporter supports, the gap is for a maintainer to close.'
    last: true
  - when: dtype in ["Half", "BFloat16", "Double"]
    do: |
      Export in float32 (for an LLM, with `-d fp32`):

      ```python
      model = model.float()
      example_inputs = tuple(x.float() if x.is_floating_point() else x for x in example_inputs)
      ```
  - when: dtype is matching "^Complex"
    do: Write that step with real tensors, the real and imaginary parts apart, and export again. Few kernels take complex numbers.
  - when: dtype not in ["Half", "BFloat16", "Double"] and dtype is not matching "^Complex"
    do: |
      Cast the tensor in the model, just before that operator, and export again:

      ```python
      <TENSOR> = <TENSOR>.to(torch.{{ torch_names.get(wanted or "", "float32") }})
      ```
  - when: report.newest_failing is not since kernel(none).newest
    do: Try the newest runtime, since kernels gain dtypes from release to release.

more: |
  {% if variant != "selective" %}
  Export does not check which dtypes the runtime's kernels take, so this shows only when the model runs. If PyTorch accepts the dtype and the newest release does not, it is a gap in the kernel: leave the issue open, with the operator and the dtype.
  {% endif %}

sources:
  - https://github.com/pytorch/executorch/blob/v1.4.1/runtime/core/exec_aten/util/scalar_type_util.h
  - https://github.com/pytorch/executorch/blob/v1.4.1/runtime/core/exec_aten/util/tensor_util.h
  - https://github.com/pytorch/executorch/blob/v1.4.1/kernels/portable/cpu/selective_build.h

examples:
  match:
    - text: "F executorch:op_gelu.cpp:51] In function operator()(), assert failed (false): Unhandled dtype Half for gelu.out"
      facts: {dtype: Half, function: gelu.out}
      says: [model.float()]
    - text: |
        [op_tanh.cpp:22] Check failed (in.scalar_type() != ScalarType::Bool):
        [method.cpp:1338] KernelCall failed at instruction 0:4 in operator aten::tanh.out: 0x12
      says: ["aten::tanh.out", torch.float32]
    - text: "Expected to find a real type, but tensor has type ComplexDouble"
      says: [imaginary]
    - text: "dtype '4' not selected for operator add.out"
      says: [Long, EXECUTORCH_SELECT_OPS_MODEL]
    - text: "In function quantize_per_tensor_out(), assert failed (false): Unhandled input dtype 15"
      facts: {dtype: BFloat16}
    - text: "Expected indices to have type of Long, but found Int"
      says: [torch.int64]
    - "[op_where.cpp:40] Check failed (internal::check_tensor_dtype(a, a_dtypes, compute_type)):"
    - text: "E 00:00:01.1 executorch:inputs_portable.cpp:45] Unsupported scalar type 15"
      says: [example runner]
    - text: "[op_log_softmax.cpp:150] assert failed (false): Unhandled out dtype 5"
      facts: {dtype: Half}
    - "E executorch:op_sdpa.cpp:60] Check failed (is_float): Query must be Float type"
    - "F executorch:op_choose_qparams.cpp:90] In function run(), assert failed (false): Unsupported input dtype 15"
    - "E executorch:op_sdpa.cpp:108] Query must be Float, Half, BFloat16, or Char type"
    - "[op_index_select.cpp:30] Expected indices tensor to have Long or Int scalar types"
    - "[op_gather.cpp:30] Check failed (index.scalar_type() == ScalarType::Long): "
    - text: |
        ```
        $ python -m examples.models.llama.export_llama -d bf16
        [op_index.cpp:87] Unhandled dtype BFloat16 for index.Tensor_out
        ```
      says: ["-d fp32"]
      never: ["model.float()"]
    - text: "cmake -DEXECUTORCH_SELECT_OPS_MODEL=m.pte -DEXECUTORCH_DTYPE_SELECTIVE_BUILD=ON .\nE executorch:op_add.cpp:56] dtype '6' not selected for operator add.out"
      basis: likely
      says: ["missed a dtype"]
    - text: "```python\nprogram = export(model, (torch.from_numpy(x),))\n```\n```\n[op_addmm.cpp:60] In function operator()(), assert failed (false): Unhandled dtype Double for addmm.out\n```"
      basis: certain
  no_match:
    - 'ET_CHECK_MSG(false, "Unhandled dtype %s for %s", toString(type), name);'
    - "SpecViolationError: These operators are taking Tensor inputs with mismatched dtypes"
    - "ValueError: Unsupported dtype: 7"
    - "E executorch:op_sdpa.cpp:108] Scales tensor must be of float type"
