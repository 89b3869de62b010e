id: operator-not-registered
title: No kernel is registered for an operator
kind: limitation
area: runtime
statuses: [0x14]
outranks: [method-not-found]
remedy: newer-release

patterns:
  - "kernel ['\"`]*(?P<operator>\\w+::\\w+(?:\\.\\w+)?)\\.?['\"`]* not\\b"
  - "Missing operator:? (?:\\[-?\\d+\\] )?`?(?P<operator>\\w+::\\w+(?:\\.\\w+)?)"
  # In the reporter's own words. Only the runtime deals in out variants by their full names.
  - '(?i:missing|no) (?:\w+ )?(?:kernel|operator|op)(?: for|:)? `?(?P<operator>\w+::\w+\.\w*out)\b'
  - '(?P<operator>\w+::\w+\.\w*out)`? (?:kernel |operator )?(?:is |was )?(?:not registered|not found|missing)\b'
  - 'Missing operator: \[-?\d+\]'
  - "\\d+ instructions don.?t have corresponding operator registered"
  - status: 0x14
  - '(?:Code=20 "|0x14\] )Operator missing'
  # Pasted source code names this status too.
  - match: '(?i:error|failed|status|returned|returns)\b.*\bOperatorMissing\b'
    when: line is not matching "[;{]\\s*$|^\\s*case |[=!]= "

details:
  - '(?i:no handler for|not supported|unsupported|skipping).*\baten\.(?P<declined>\w+\.\w+)'
  - '(?P<selective>EXECUTORCH_SELECT_OPS_\w+|gen_selected_ops)'

cause: |
  {% if not operator %}
  The model uses an operator for which this runtime has no kernel.
  The log does not show which one.
  {% for name in program.operators | default([]) if kernel(name).answer in ["none", "upgrade"] %}
  {% if loop.index <= 3 %}
  Your program needs {{ name }}, {% if kernel(name).answer == "upgrade" %}which has a kernel only from {{ kernel(name).since }} on{% else %}for which none is known up to {{ kernel(name).newest }}{% endif %}.
  {% endif %}
  {% endfor %}
  {% if declined %}
  The report says that {{ declined }} was not supported, so check that one first.
  {% endif %}
  {% else %}
  {% set found = kernel(operator) %}
  {% if found.answer == "link" or (found.answer == "unsure" and found.since is before "0.3.0") %}
  The kernel for {{ operator }} is not linked into this binary.
  ExecuTorch has had it since {{ found.since }}.
  {% elif found.answer == "upgrade" %}
  This runtime is too old to have a kernel for {{ operator }}.
  ExecuTorch has one from {{ found.since }} on.
  {% elif found.answer == "unsure" %}
  This runtime has no kernel for {{ operator }}.
  ExecuTorch has one from {{ found.since }} on, so the runtime is older than that or does not link it.
  {% else %}
  This runtime has no kernel for {{ operator }}.
  {% if found.until %}
  The last release with one was {{ found.until }}.
  {% elif operator is not matching "^torchao::" %}
  None is known in any ExecuTorch release up to {{ found.newest }}.
  {% endif %}
  {% endif %}
  {% set others = every.operator | default([]) | reject("eq", operator) | list %}
  {% if others %}
  Also missing: {% for other in others[:4] %}{% set its = kernel(other) %}{{ other }} ({% if its.answer == "none" %}no kernel known{% elif its.answer == "link" %}link the {{ its.library }} kernels{% else %}in the {{ its.library }} kernels from {{ its.since }} on{% endif %}){% if not loop.last %}, {% endif %}{% endfor %}{% if others[4:] %} and more{% endif %}.
  {% endif %}
  {% endif %}

fix: |
  {% set found = kernel(operator) %}
  {% set apple = report.api == "swift" or (report.platform == "ios" and report.api != "python") %}
  {% set aar = report.api == "java" or (report.platform == "android" and report.api != "cpp" and report.api != "python") %}
  {% set python = report.api == "python" and not aar and not apple %}
  {% set release = found.release %}
  {% set old = release is before "1.0.0" %}
  {% set past_index = report.version is since found.newest and report.version is not matching("^" ~ found.newest) %}
  {% set namespace = (operator or "").split("::")[0] %}
  {# The index knows no kernel of a submodule, nor of a later release. Its namespace still tells. #}
  {% set usual = {"llama": "llm", "quantized_decomposed": "quantized", "cortex_m": "cortex-m"} %}
  {% set library = "torchao" if namespace == "torchao" else found.library or (usual.get(namespace) if past_index else none) %}
  {% if not operator %}
  find the operator's name, which the runtime logs just before this error, as `Missing operator: [N] name`.
  {% if aar %}
  Read it with `adb logcat -s ExecuTorch`. If nothing is logged, build the library again with `-DEXECUTORCH_ENABLE_LOGGING=ON`.
  {% elif apple %}
  To see it in Xcode's console, link `executorch_debug` in place of `executorch`.
  {% elif python %}
  It goes to the process's standard error, which a notebook may hide: run the script in a terminal.
  {% else %}
  Release builds log nothing unless configured with `-DEXECUTORCH_ENABLE_LOGGING=ON`.
  {% endif %}
  Or list the operators that the model needs, at export:
  ```python
  program = edge.to_executorch()  # as in your export script
  plan = program.executorch_program.execution_plan[0]
  print([f"{op.name}.{op.overload}" for op in plan.operators])
  ```
  Post the `Missing operator` line here: the name decides whether to link a library, upgrade, or change the model.
  {% elif found.answer == "none" and (found.until or not library) %}
  {% if operator is matching "^(aten|prims|dim_order_ops|executorch_prim|llama|quantized_decomposed|cortex_m|cadence|et_copy)::" %}
  {% if past_index %}
  check that the runtime is the same version as the exporter, because the operator may be newer than {{ found.newest }}. If they match,
  {% endif %}
  write that step of the model with other operators, move it out of the model, or [register a kernel of your own](https://github.com/pytorch/executorch/blob/v1.4.1/docs/source/kernel-library-custom-aten-kernel.md).
  {% else %}
  this looks like a custom operator. If a backend should run it, export with that backend's partitioner. Otherwise [register its kernel](https://github.com/pytorch/executorch/blob/v1.4.1/docs/source/kernel-library-custom-aten-kernel.md) with `EXECUTORCH_LIBRARY`, and link that library whole, or the linker drops it.
  {% endif %}
  {% elif found.answer == "upgrade" %}
  upgrade the runtime to {{ found.since }} or later, and export with that same version.
  {% if aar %}
  ```kotlin
  implementation("org.pytorch:executorch-android:{{ found.newest }}")
  ```
  {% elif apple %}
  In Xcode, set the ExecuTorch package to the branch `swiftpm-{{ found.newest }}`.
  {% elif python %}
  ```sh
  pip install --upgrade "executorch>={{ found.since }}"
  ```
  {% endif %}
  {% else %}
  {% if found.answer == "unsure" and found.since is since "0.3.0" %}
  if the runtime is older than {{ found.since }}, upgrade it. Otherwise,
  {% elif found.answer == "none" and library == "torchao" %}
  with a runtime of 1.0.0 or later,
  {% elif found.answer == "none" %}
  your version is newer than that and may have it. With a runtime of the exporter's version,
  {% endif %}
  {% if python and library == "quantized" %}
  load the quantized kernels before you load the model:
  ```python
  from executorch.extension.pybindings import portable_lib
  import executorch.kernels.quantized
  ```
  {% elif python and library == "llm" %}
  load the LLM kernels before you load the model:
  ```python
  from executorch.extension.pybindings import portable_lib
  from executorch.extension.llm.custom_ops import {% if release is before "0.5.0" %}sdpa_with_kv_cache{% else %}custom_ops{% endif +%}
  ```
  If you built ExecuTorch yourself, both must come from one build with `-DEXECUTORCH_BUILD_KERNELS_{% if old %}CUSTOM{% else %}LLM{% endif %}_AOT=ON`.
  {% elif python and library in ["portable", "prim", "optimized"] %}
  use Python bindings that include it{% if library == "optimized" %} (a source build needs `-DEXECUTORCH_BUILD_KERNELS_OPTIMIZED=ON`){% endif %}. This shows whether the ones that you import do:
  ```python
  from executorch.runtime import Runtime
  print("{{ operator }}" in Runtime.get().operator_registry.operator_names)
  ```
  {% elif library not in ["portable", "prim", "optimized", "quantized", "llm", "torchao", "cortex-m", "cadence"] %}
  build the kernel in {{ library }} of the ExecuTorch repository, and link its library whole. No prebuilt package has it.
  {% elif apple and library not in ["cortex-m", "cadence"] %}
  {% set product = {
    "prim": "executorch",
    "portable": "kernels_portable" if release is before "0.7.0" else "kernels_optimized",
    "llm": "kernels_custom" if old else "kernels_llm",
  }.get(library, "kernels_" ~ library) %}
  add the product `{{ product }}` to your target, and force-load it in Other Linker Flags, or the linker strips its kernels:
  ```
  {% if release is before "0.6.0" %}
  -force_load $(BUILT_PRODUCTS_DIR)/lib{{ product }}-ios-release.a
  {% else %}
  -force_load $(BUILT_PRODUCTS_DIR)/lib{{ product }}_ios.a
  {% endif %}
  ```
  For the simulator, replace `ios` with `simulator`. Do the same for {% if library != "prim" %}`executorch` and {% endif %}every other kernel and backend library, or use `-all_load`.
  {% elif aar and library in ["portable", "prim", "optimized", "quantized", "llm"] %}
  use an AAR of the exporter's version. The published ones have the portable, optimized, quantized and LLM kernels:
  ```kotlin
  implementation("org.pytorch:executorch-android:{% if report.exporter is since "0.6.0" and report.exporter is matching "^\\d+\\.\\d+\\.\\d+$" %}{{ report.exporter }}{% else %}<exporter's version>{% endif %}")
  ```
  If you build your own, {% if library == "llm" %}configure it with `-DEXECUTORCH_BUILD_KERNELS_{% if old %}CUSTOM{% else %}LLM{% endif %}=ON`{% elif library in ["optimized", "quantized"] %}configure it with `-DEXECUTORCH_BUILD_KERNELS_{{ library | upper }}=ON`{% else %}link `{% if library == "prim" %}executorch{% else %}portable_ops_lib{% endif %}` with `--whole-archive`{% endif %}.
  {% else %}
  {% set option, target, needs = {
    "prim": (none, "executorch", none),
    "portable": (none, "portable_ops_lib", "portable_kernels"),
    "optimized": ("KERNELS_OPTIMIZED", "optimized_native_cpu_ops_lib", "optimized_kernels"),
    "quantized": ("KERNELS_QUANTIZED", "quantized_ops_lib", "quantized_kernels"),
    "llm": ("KERNELS_CUSTOM" if old else "KERNELS_LLM", "custom_ops", none),
    "torchao": ("KERNELS_TORCHAO", "torchao_ops_executorch", none),
    "cortex-m": ("CORTEX_M", "cortex_m_ops_lib", "cortex_m_kernels"),
    "cadence": ("CADENCE", "cadence_ops_lib", none),
  }[library] %}
  {% if option %}build ExecuTorch with `-DEXECUTORCH_BUILD_{{ option }}=ON`, and {% endif %}link `{{ target }}` whole{% if library == "optimized" %}, in place of `portable_ops_lib`{% endif %}. Its kernels register at start-up, so an ordinary static link drops them:
  ```cmake
  target_link_libraries(app PRIVATE
    "$<LINK_LIBRARY:WHOLE_ARCHIVE,{{ target }}>"{% if needs %} {{ needs }}{% endif %})
  ```
  Without CMake 3.24, put `lib{{ target }}.a` between `-Wl,--whole-archive` and `-Wl,--no-whole-archive` (on Apple, after `-Wl,-force_load`).
  {% if library != "prim" and (selective or report.platform == "embedded") %}
  In a selective build, add {{ operator }} to the list of operators instead.
  {% endif %}
  {% endif %}
  {% endif %}

more: |
  {% set found = kernel(operator) %}
  {% if found.answer == "link" and found.since is since "0.3.0" and not (runtime.after or report.runtime) %}
  - The report does not show the runtime's own version. If it is older than {{ found.since }}, upgrade it.
  {% endif %}
  {% if report.api != "python" and found.library in ["llm", "quantized"] %}
  - In Python, import `executorch.extension.pybindings.portable_lib` and then `executorch.{% if found.library == "llm" %}extension.llm.custom_ops.custom_ops{% else %}kernels.quantized{% endif %}` before you load the model.
  {% endif %}
  {% if not report.api and found.answer in ["link", "unsure"] %}
  - On Android, use the published AAR of the exporter's version. In Xcode, add `-all_load` to Other Linker Flags.
  {% endif %}
  {% if found.answer in ["link", "unsure"] %}
  - A selective build registers only the operators that it was given. Add the operator to `EXECUTORCH_SELECT_OPS_LIST` or to your `gen_selected_ops` call, or, from 1.0.0, configure with `-DEXECUTORCH_SELECT_OPS_MODEL=model.pte`. With a dtype-selective build, the dtypes must be in the list too.
  - Link only one of `portable_ops_lib` and `optimized_native_cpu_ops_lib`: together they register the same operators twice, and abort.
  {% endif %}
  - An operator needs a kernel whenever no backend takes it, even if the export succeeded: `_core_aten_ops_exception_list` and `_check_ir_validity=False` only skip a check.
  - `dtype` and `dim order` lines in the log only describe the operator's arguments.

sources:
  - https://github.com/pytorch/executorch/blob/v1.4.1/runtime/executor/method.cpp#L819-L823
  - https://github.com/pytorch/executorch/blob/v1.4.1/runtime/kernel/operator_registry.cpp#L277
  - https://github.com/pytorch/executorch/blob/v1.4.1/docs/source/using-executorch-ios.md#linkage
  - https://github.com/pytorch/executorch/blob/v1.4.1/docs/source/kernel-library-selective-build.md
  - https://github.com/pytorch/executorch/blob/v1.4.1/extension/android/CMakeLists.txt

examples:
  match:
    - text: "E 00:00:00.01 executorch:method.cpp:822] Missing operator: [2] aten::mul.out"
      facts: {operator: "aten::mul.out"}
      says: [not linked, portable_ops_lib, whole-archive]
    - text: |
        executorch==0.6.0
        [operator_registry.cpp:252] kernel 'aten::rand.out' not found.
      says: [too old, 0.7.0]
    - text: "kernel 'aten::rand.out' not found."
      says: [older than that, 0.7.0]
    - text: "Missing operator: [4] aten::linalg_qr.out"
      says: [None is known, other operators]
    - text: "Missing operator: [0] acme::warp.out"
      says: [custom operator, EXECUTORCH_LIBRARY]
    - text: |
        My iOS app, built in Xcode with swiftpm-1.0.0, prints:
        kernel 'quantized_decomposed::embedding_byte.out' not found.
      says: [force_load, libkernels_quantized_ios.a]
    - text: |
        [operator_registry.cpp:256] kernel 'llama::custom_sdpa.out' not found.
        Traceback (most recent call last):
          File "run.py", line 4, in <module>
            method = Runtime.get().load_program("llm.pte").load_method("forward")
        RuntimeError: Failed to load method forward, error: 0x:14
      says: [import custom_ops]
    - text: |
        executorch==9.0.0
        Missing operator: [1] llama::not_yet_invented.out
      says: [may have it, EXECUTORCH_BUILD_KERNELS_LLM]
    - text: "Missing operator: [1] cortex_m::quantize_per_tensor.out"
      says: [EXECUTORCH_BUILD_CORTEX_M, cortex_m_ops_lib]
    - text: |
        java.lang.Exception: Execution of method forward failed with status 0x14
        	at org.pytorch.executorch.NativePeer.forward(Native Method)
      says: [OperatorMissing, does not show which, adb logcat]
    - "RuntimeError: loading method forward failed with error 0x14"
    - "RuntimeError: Failed to load method forward, error: 0x:14"
    - "On the board, `aten::mm.out` is not registered"
    - "The runner has no kernel for aten::mm.out"
    - "There are 3 instructions don't have corresponding operator registered. See logs for details"
    - 'Error Domain=org.pytorch.executorch.error Code=20 "Operator missing"'
    - "load_method gives Error::OperatorMissing"
    - "kernel 'aten::mm.out' not fo"
  no_match:
    - "Missing operator name"
    - "Missing out variants: {'quantized_decomposed::quantize_per_tensor'}"
    - "jupyter: kernel 'python3' not found"
    - "Execution of method forward failed with status 0x12"
    - |
        if (err == Error::OperatorMissing) {
          return Error::OperatorMissing;
