id: kernel-dtype-unsupported
title: A kernel does not take that dtype
kind: limitation
area: runtime
statuses: [0x12]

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

cause: |
  {% if variant == "runner" and not function %}
  This build of the example runner cannot fill an input of that dtype{% if dtype %} ({{ dtype }}){% endif %}.
  {% else %}
  The kernel exists, but not for that dtype.
  {% if operator or function %}{{ operator or function }}{% else %}It{% endif %} {% if dtype %}was given {{ dtype }}{% else %}refused one of its tensors{% endif %}{% if wanted %}, and takes {{ wanted }}{% endif %}{% if variant == "selective" %}, which this selective build left out{% endif %}.
  {% endif %}

fix: |
  {% if variant == "selective" %}
  build the runtime again from the `.pte` that you run, since a dtype-selective build keeps only the dtypes of the model that it was given:

  ```sh
  cmake -B cmake-out -DEXECUTORCH_SELECT_OPS_MODEL=model.pte -DEXECUTORCH_ENABLE_DTYPE_SELECTIVE_BUILD=ON
  ```
  {% elif dtype in ["Half", "BFloat16"] %}
  {% if report.version is not since "1.0.0" %}try a current runtime, since many kernels gained 16-bit floats in 0.6.0 and later. Otherwise {% endif %}export in 32-bit floats, with `model.float()` and float examples (for an LLM, `-d fp32`), or cast around that one step:

  ```python
  y = step(x.float()).to(x.dtype)
  ```
  {% elif dtype is matching "^Complex" %}
  write that step with real tensors, the real and imaginary parts apart, and export again. Few kernels take complex numbers.
  {% else %}
  cast the tensor in the model, just before that step, and export again:

  ```python
  y = step(x.to(torch.{{ {"Long": "int64", "Int": "int32", "Bool": "bool", "Char": "int8", "Byte": "uint8"}.get(wanted | default(""), "float32") }}))
  ```

  A newer runtime is worth a try too, since kernels gain dtypes from release to release.
  {% endif %}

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
  no_match:
    - 'ET_CHECK_MSG(false, "Unhandled dtype %s for %s", toString(type), name);'
    - "SpecViolationError: These operators are taking Tensor inputs with mismatched dtypes"
    - "ValueError: Unsupported dtype: 7"
    - "E executorch:op_sdpa.cpp:108] Scales tensor must be of float type"
