id: operator-not-registered
title: No kernel is registered for an operator
kind: limitation
area: runtime
drilled: true
statuses: [0x14]
outranks: [method-not-found]
remedy: newer-release
basis:
  # The project's own runners and apps have left kernels out, and a pass may bring in an operator by
  # mistake. So the call, the app, the release, the list of operators or the link line must be the
  # reporter's, and must not show the kernels in place already.
  certain: >-
    (lacks_in_list and owner.call != "project") or ((((operator or called) and owner.call == "reporter") or (is_in_an_app and (not subject or
    (can_link and report.setting == "ios-app"))) or (operator and (found.answer == "upgrade" or
    (is_not_lowered and not quantizes))) or (operator and can_link and ((listed and operator not in
    listed) or (owner.build == "reporter" and not selective) or (library == "quantized" and
    plain_runner and not with_kernels)))) and not (is_linked or is_kept or forced or imports_kernels
    or (listed and operator in listed)))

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

clues:
  app: ['target_link_libraries\([ ]*(?P<value>[\w-]+)']
  from_wheel: ['\bexecutorch::(?:runtime|kernels_\w+)[\s)]']
  links: ['target_link_libraries\((?P<value>[^)]*)']
  whole: ['--whole-archive']
  archives: ['\s-lexecutorch(?:_core)?\s|\blibexecutorch(?:_core|_no_prim_ops)?\.a\b']
  listed: ['SELECT_OPS_LIST\W+(?P<value>[\w:.,]+)']
  # Force-loading the runtime or a backend keeps no kernels.
  forced: ['-all_load|-force_load[\s,]+\S*(?:kernels|ops)']
  debug_libraries: ['-(?:ios|simulator)-debug\.a']
  plain_runner: ['\bexecutor_runner\b']
  with_kernels: ['EXECUTORCH_BUILD_KERNELS_(?:QUANTIZED|LLM|CUSTOM)\W{1,3}ON']
  imports_kernels: ['import executorch\.kernels\.quantized|custom_ops import (?:custom_ops|sdpa_with_kv_cache)']
  nothing_delegated: ['Total delegated subgraphs: 0\b']
  quantizes: ['--quantize\b|\s-q\b|convert_pt2e']
  core_whole: ['--whole-archive(?:[\s\\,"]+(?:-l|[^-\s])\S*)*[\s\\,"]+\S*(?:-lexecutorch\s|libexecutorch\.a)']
  with_quantized: ['EXECUTORCH_BUILD_KERNELS_QUANTIZED\W{1,3}ON']

let:
  # Where the log names no operator, the model's code or the title may.
  too_new: kernels_added_later(report.forward_calls)
  called: too_new[0] if too_new and not operator else none
  suspect: 'called or ("aten::" ~ report.title_operator ~ ".out" if report.title_operator and not operator else none)'
  subject: operator or suspect
  found: kernel(subject)
  old: found.release is before "1.0.0"
  # The index knows no kernel of a submodule, nor of a later release. Its namespace still tells.
  namespace: (subject or "").split("::")[0]
  library: >-
    "torchao" if namespace == "torchao" else found.library or
    ({"llama": "llm", "quantized_decomposed": "quantized", "cortex_m": "cortex-m"}.get(namespace) if found.answer == "unknown" else none)
  can_link: library and not found.until and found.answer != "upgrade"
  # The build option, and the CMake target.
  builds:
    prim: [null, executorch]
    portable: [null, portable_ops_lib]
    optimized: [KERNELS_OPTIMIZED, optimized_native_cpu_ops_lib]
    quantized: [KERNELS_QUANTIZED, quantized_ops_lib]
    llm: [KERNELS_LLM, custom_ops]
    torchao: [KERNELS_TORCHAO, torchao_ops_executorch]
    cortex-m: [CORTEX_M, cortex_m_ops_lib]
    cadence: [CADENCE, cadence_ops_lib]
  option: '"KERNELS_CUSTOM" if old and library == "llm" else builds[library][0] if library in builds else none'
  target: builds[library][1] if library in builds else none
  is_standard: library in ["portable", "prim", "optimized"]
  linked: (links or "").split()
  is_linked: target in linked or (library == "portable" and "optimized_native_cpu_ops_lib" in linked)
  by_hand: owner.build == "reporter" and (archives or (target and "lib" ~ target ~ ".a" in (links or "")))
  is_not_lowered: nothing_delegated and report.backend == "ethos-u"
  # However it is linked, a selective build has only the operators on its list.
  lacks_in_list: listed and (not subject or (operator and can_link and library != "prim" and operator not in listed))
  # A checkout from before the kernel's first release writes the same log as that release.
  may_predate: found.answer == "link" and not report.version and runtime.after and runtime.after is before found.since
  answer: '"unsure" if may_predate else found.answer'
  is_left_out: (listed and subject not in listed) or (library == "llm" and report.setting == "runner" and plain_runner)
  is_in_an_app: report.setting in ["android-app", "ios-app", "cpp"] and not owner.call
  is_kept: core_whole if library == "prim" else whole

placeholders:
  TARGET: the name of your CMake target
  VERSION: the ExecuTorch version that exported the model (`pip show executorch`)

cause: |
  {% if not operator %}
  The model uses an operator for which this runtime has no kernel.
  The log does not show which one{% if called %}. The suspect is {{ called.partition(".")[0] }}: your `forward` calls it, and it has a kernel only from {{ found.since }} on, which is later than your release{% elif suspect %}, but the title names {{ report.title_operator }}{% if found.since is since "0.3.0" %}, which has a kernel from {{ found.since }} on{% endif %}{% endif %}.
  {% for name in program.operators | default([]) if kernel(name).answer in ["none", "upgrade"] %}
  {% if loop.index <= 3 %}
  Your program needs {{ name }}, {% if kernel(name).answer == "upgrade" %}which has a kernel only from {{ kernel(name).since }} on{% else %}for which none is known up to {{ kernel(name).newest }}{% endif %}.
  {% endif %}
  {% endfor %}
  {% if declined and not suspect %}
  The report says that {{ declined }} was not supported, so check that one first.
  {% endif %}
  {% elif answer == "link" or (answer == "unsure" and found.since is before "0.3.0") %}
  The kernel for {{ operator }} is not linked into this binary.
  ExecuTorch has had it since {{ found.since }}.
  {% elif found.answer == "upgrade" %}
  This runtime is too old to have a kernel for {{ operator }}.
  ExecuTorch has one from {{ found.since }} on.
  {% else %}
  This runtime has no kernel for {{ operator }}.
  {% if answer == "unsure" %}
  ExecuTorch has one from {{ found.since }} on, so the runtime is older than that or does not link it.
  {% elif found.until %}
  The last release with one was {{ found.until }}.
  {% elif found.answer == "none" and namespace != "torchao" %}
  None is known in any ExecuTorch release up to {{ found.newest }}.
  {% endif %}
  {% endif %}
  {% set others = every.operator | default([]) | reject("eq", operator) | list %}
  {% if others %}
  Also missing: {% for other in others[:4] %}{% set its = kernel(other) %}{{ other }}{% if its.answer == "none" %} (no kernel known){% elif its.answer == "link" %} (in the {{ its.library }} kernels){% elif its.since %} (in the {{ its.library }} kernels from {{ its.since }} on){% endif %}{% if not loop.last %}, {% endif %}{% endfor %}{% if others[4:] %} and more{% endif %}.
  {% endif %}

steps:
  - when: listed and not subject
    do: |
      Your selective build has only the operators on its list, and export adds some that the model's code does not name, such as `aten::permute_copy.out` for a linear layer. Put all of these on the list, and build in an empty folder:

      ```python
      plan = edge.to_executorch().executorch_program.execution_plan[0]
      print(",".join(f"{op.name}.{op.overload}" for op in plan.operators))
      ```
      {% if report.version is since "1.0.0" %}

      Or replace the list with `-DEXECUTORCH_SELECT_OPS_MODEL`, set to the path of your `.pte`.
      {% endif %}
  - when: not subject
    do: |
      Find the operator's name, which decides whether to link a library, upgrade, or change the model. The runtime logs it as `Missing operator: [N] name`, just before this error; please post that line.
      {%- if report.setting in ["android-app", "wrapper"] and report.platform != "ios" %} Read it with `adb logcat -s ExecuTorch`.
      {%- elif report.setting == "ios-app" %} To see it in Xcode's console, link `executorch_debug` in place of `executorch`.
      {%- elif report.setting == "python" %} It goes to standard error, which a notebook may hide.
      {%- else %} Release builds log it only with `-DEXECUTORCH_ENABLE_LOGGING=ON`.{% endif %}
  - when: not subject and not listed
    do: |
      List the operators that the model needs, at export:

      ```python
      plan = edge.to_executorch().executorch_program.execution_plan[0]
      print([f"{op.name}.{op.overload}" for op in plan.operators])
      ```
    last: true
  - when: not subject
    do: Check that the program links the library that the selective build generates.
    last: true
  - when: is_not_lowered and not quantizes
    do: Nothing was delegated, since Ethos-U runs only quantized models. Quantize yours before lowering (in the Arm example compiler, with `--quantize`), so that the NPU takes these operators.
    last: true
  - when: report.setting == "wrapper"
    do: '{{ report.wrapper }} ships its own runtime, so you cannot add a kernel. {% if found.since and not found.until %}Upgrade it to a version that is built on ExecuTorch {{ found.since }} or later, or write{% else %}Write{% endif %} that step of the model with other operators, and export with the ExecuTorch version that its documentation names.'
    last: true
  - when: found.answer == "upgrade" or (answer == "unsure" and found.since is since "0.3.0" and not (is_left_out or owner.call == owner.build == "project"))
    do: |
      {% if answer == "unsure" %}If the runtime is older than {{ found.since }}, upgrade it{% else %}Upgrade the runtime to {{ found.since }} or later{% endif %}, and export with that same version.
      {%- if report.setting == "android-app" %} That is the version of the `org.pytorch:executorch-android` dependency.
      {%- elif report.setting == "ios-app" %} That is the package's `swiftpm-` branch in Xcode.
      {%- elif report.setting in ["runner", "adb-shell"] %} If the checkout is that new already, delete the build folder and build the runner again.
      {%- elif report.setting == "python" +%}

      ```sh
      pip install --upgrade "executorch>={{ found.since }}"
      ```
      {% endif %}
  - when: called
    do: If you cannot upgrade, compute that value outside the model and pass it in, or write it with other operators. To confirm the suspect, look for `Missing operator` in the runtime's log{% if report.setting == "android-app" %}, with `adb logcat -s ExecuTorch`{% endif %}.
    last: true
  - when: found.answer == "unknown"
    do: Check that the runtime is the same version as the exporter. Your release is newer than {{ found.newest }}, the last one whose kernels I know, and may have it.
  - when: not can_link and namespace in ["aten", "prims", "dim_order_ops", "executorch_prim", "llama", "quantized_decomposed", "cortex_m", "cadence", "et_copy"]
    do: Write that step of the model with other operators, move it out of the model, or [register a kernel of your own](https://github.com/pytorch/executorch/blob/v1.4.1/docs/source/kernel-library-custom-aten-kernel.md).
    last: true
  - when: not can_link
    do: This looks like a custom operator. If a backend should run it, export with that backend's partitioner. Otherwise [register its kernel](https://github.com/pytorch/executorch/blob/v1.4.1/docs/source/kernel-library-custom-aten-kernel.md) with `EXECUTORCH_LIBRARY`, and link that library whole, or the linker drops it.
    last: true
  - when: by_hand and not selective and report.setting != "ios-app"
    do: >-
      Put `lib{{ target }}.a` between `-Wl,--whole-archive` and `-Wl,--no-whole-archive` (on Apple, after `-Wl,-force_load`){% if library in ["portable", "quantized"] %}, and link `lib{{ library }}_kernels.a` after it{% endif %}. Its kernels register at start-up, so an ordinary static link drops them.
    last: true
  - when: report.setting == "python" and library in ["quantized", "llm"]
    tried: ['import executorch\.kernels\.quantized|custom_ops import (?:custom_ops|sdpa_with_kv_cache)']
    do: |
      Load those kernels before you load the model:

      ```python
      from executorch.extension.pybindings import portable_lib
      {% if library == "quantized" %}
      import executorch.kernels.quantized
      {% else %}
      from executorch.extension.llm.custom_ops import {% if found.release is before "0.5.0" %}sdpa_with_kv_cache{% else %}custom_ops{% endif +%}
      {% endif %}
      ```
  - when: report.setting == "python" and library not in ["cortex-m", "cadence"]
    do: Use bindings and kernels from one installation, either the pip package or one source build{% if option %} with `-DEXECUTORCH_BUILD_{{ option }}{% if library in ["quantized", "llm"] %}_AOT{% endif %}=ON`{% endif %}. `Runtime.get().operator_registry.operator_names` lists the kernels that yours have.
    last: true
  - when: report.setting == "ios-app" and library not in ["cortex-m", "cadence"]
    do: |
      {% set product = {
        "prim": "executorch",
        "portable": "kernels_portable" if found.release is before "0.7.0" else "kernels_optimized",
        "llm": "kernels_custom" if old else "kernels_llm",
      }.get(library, "kernels_" ~ library) %}
      Add the product `{{ product }}` to your target if it is not there, and force-load it in Other Linker Flags, or the linker strips its kernels:

      ```
      -force_load $(BUILT_PRODUCTS_DIR)/lib{{ product }}{% if found.release is before "0.6.0" %}-ios-{% if debug_libraries %}debug{% else %}release{% endif %}{% else %}_ios{% endif %}.a
      ```

      For the simulator, replace `ios` with `simulator`. Do the same for every other kernel and backend library.
    last: true
  - when: report.setting == "android-app" and (is_standard or library in ["quantized", "llm"]) and report.exporter is not before "0.6.0" and not app
    do: |
      Use the published AAR of the exporter's version, which has the portable, optimized, quantized and LLM kernels:

      ```kotlin
      implementation("org.pytorch:executorch-android:{{ report.exporter if report.exporter is release else "<VERSION>" }}")
      ```
  - when: report.setting == "android-app" and not app
    do: If you build the AAR yourself, build it from the exporter's version{% if option %}, with `-DEXECUTORCH_BUILD_{{ option }}=ON`{% endif %}.
    last: true
  - when: from_wheel and (is_standard or library in ["quantized", "torchao"])
    do: |
      Link the pip package's library of those kernels:

      ```cmake
      target_link_libraries({{ app or "<TARGET>" }} PRIVATE executorch::kernels_{{ "optimized" if is_standard else library }})
      ```
    last: true
  - when: listed and subject in listed
    do: The list of selected operators has {{ subject }}. Build in an empty folder, and check that the program links the library that was generated from that list.
    last: true
  - when: library != "prim" and (selective or (report.setting == "embedded" and is_standard))
    do: A selective build registers only the operators that it was given. Add {{ subject }} to `EXECUTORCH_SELECT_OPS_LIST` or to your `gen_selected_ops` call, and build in an empty folder.
  - when: selective and is_standard and library != "prim"
    do: Check that the program links the library that the selective build generates, and no other one with the same kernels.
    last: true
  - when: report.setting in ["runner", "adb-shell"] and owner.build != "reporter" and ((library in ["portable", "prim"] and found.since is before "0.3.0") or (library == "quantized" and with_quantized))
    do: The project's runners are meant to link this kernel. Unless you have changed this one's CMake files or selected its operators, its build leaves the kernel out, which is for a maintainer to mend. Until then, link `{{ target }}` to the runner's target, or build it from a release's tag.
    last: true
  - when: report.setting in ["runner", "adb-shell"] and owner.build != "reporter"
    do: Build the runner again in an empty folder, from the exporter's version{% if option %}, with `-DEXECUTORCH_BUILD_{{ option }}=ON`{% endif %}.{% if library == "llm" and plain_runner %} A model with these operators is meant for `llama_main`.{% endif %}
    last: true
  - when: not is_linked
    do: |
      {% if option %}Build ExecuTorch with `-DEXECUTORCH_BUILD_{{ option }}=ON`, and link{% else %}Link{% endif %} the kernels' CMake target by its name{% if library == "optimized" %}, in place of `portable_ops_lib`{% endif %}. The target already keeps the linker from dropping them, so add no whole-archive flag:

      ```cmake
      target_link_libraries({{ app or "<TARGET>" }} PRIVATE {{ target }})
      ```
  - do: >-
      If you link `lib{{ target }}.a` by its path, put it between `-Wl,--whole-archive` and `-Wl,--no-whole-archive` (on Apple, after `-Wl,-force_load`). Its kernels register at start-up, so an ordinary static link drops them.

more: |
  An operator needs a kernel whenever no backend takes it, even if the export succeeded.
  {% if report.setting == "unknown" and can_link %}
  In an Android app, use the published AAR of the exporter's version. In Xcode, add `-all_load` to Other Linker Flags.
  {%- if library in ["llm", "quantized"] %} In Python, import `executorch.{% if library == "llm" %}extension.llm.custom_ops.custom_ops{% else %}kernels.quantized{% endif %}` before you load the model.{% endif %}
  {% endif %}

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
    - "E executorch:method.cpp:536] Missing operator: [12] at"
    - text: "With react-native-executorch:\nMissing operator: [3] aten::grid_sampler_2d.out"
      says: [its own runtime]
      never: [executorch-android, portable_ops_lib]
    - text: |
        ```python
        class Net(nn.Module):
            def forward(self, x):
                return torch.topk(torch.relu(x), 5)
        ```
        ```java
        module.forward(EValue.from(input));
        ```
        With executorch-android:0.3.0:
        java.lang.Exception: Execution of method forward failed with status 0x14
      basis: certain
      says: ["The suspect is `aten::topk`", If you cannot upgrade]
      never: [relu]
    - text: |
        ```python
        class Net(nn.Module):
            def forward(self, x):
                return x + torch.randn(4)
        ```
        ```java
        module.forward(EValue.from(input));
        ```
        With executorch-android:0.6.0:
        java.lang.Exception: Execution of method forward failed with status 0x14
      basis: certain
      says: ["The suspect is `aten::randn`"]
    - text: |
        ```python
        class Net(nn.Module):
            def forward(self, x):
                return torch.topk(x, 5)
        ```
        ```java
        module.forward(EValue.from(input));
        ```
        With executorch-android:1.0.0:
        java.lang.Exception: Execution of method forward failed with status 0x14
      basis: likely
      says: [does not show which]
      never: [suspect]
    - text: |
        ```
        module.forward(EValue.from(input));
        ```
        E/ExecuTorch(31): Missing operator: [2] aten::mul.out
      basis: certain
      says: [published AAR]
    - text: |
        ```
        -DEXECUTORCH_SELECT_OPS_LIST="aten::add.out"
        ```
        [method.cpp:822] Missing operator: [2] aten::mul.out
      basis: certain
      says: [selective build]
    - text: |
        ```
        -DEXECUTORCH_SELECT_OPS_LIST="aten::add.out,aten::mul.out"
        ```
        [method.cpp:822] Missing operator: [2] aten::mul.out
      basis: likely
      says: [generated from that list]
    - text: |
        ```
        target_link_libraries(demo PRIVATE executorch::runtime)
        ```
        [method.cpp:822] Missing operator: [2] aten::mul.out
      basis: certain
      says: ["executorch::kernels_optimized"]
    - text: |
        ```
        target_link_libraries(demo PRIVATE executorch portable_ops_lib)
        ```
        [method.cpp:822] Missing operator: [2] quantized_decomposed::add.out
      basis: certain
      says: [demo PRIVATE quantized_ops_lib]
    - text: |
        ```
        target_link_libraries(demo lib/libexecutorch.a lib/libportable_ops_lib.a)
        ```
        [method.cpp:822] Missing operator: [2] aten::mul.out
      basis: certain
      says: ["Put `libportable_ops_lib.a` between"]
      never: [by its name]
    - text: |
        ```
        $ ./executor_runner --model_path llm.pte
        [method.cpp:822] Missing operator: [2] llama::update_cache.out
        ```
      basis: likely
      says: ["meant for `llama_main`"]
    - text: |
        ```
        $ ./llama_main --model_path llm.pte
        [method.cpp:822] Missing operator: [2] llama::update_cache.out
        ```
      basis: likely
      says: [Build the runner again]
      never: [meant for]
    - text: |
        ```
        import executorch.kernels.quantized
        ```
        [method.cpp:822] Missing operator: [2] quantized_decomposed::add.out
        RuntimeError: Failed to load method forward, error: 0x:14
      basis: likely
      says: [one installation]
      never: [Load those kernels]
    - text: |
        For ethos-u55-128:
        ```
        Total delegated subgraphs: 0
        [method.cpp:822] Missing operator: [2] aten::addmm.out
        ```
      basis: certain
      says: ["--quantize"]
      never: [selective build]
    - text: |
        ```
        clang++ app.o -Llib -lportable_ops_lib -lportable_kernels -lexecutorch -o app
        ```
        [method.cpp:822] Missing operator: [2] aten::mul.out
      basis: certain
      says: ["Put `libportable_ops_lib.a` between", libportable_kernels.a]
    - text: "```\n$ ./cmake-out/executor_runner --model_path m.pte\nE executorch:method.cpp:536] Missing operator: [0] aten::relu.out\n```"
      basis: likely
      says: ["for a maintainer to mend"]
    - text: |
        ExecuTorch 1.0.1, linked with --whole-archive.
        ```
        cmake -DEXECUTORCH_SELECT_OPS_LIST="aten::convolution.out" -Bout .
        Loading of method forward failed with status 0x14
        ```
      basis: certain
      says: [Put all of these on the list, EXECUTORCH_SELECT_OPS_MODEL]
    - text: |
        It is fine with the Python bindings.
        ```
        OTHER_LDFLAGS = -force_load $(BUILT_PRODUCTS_DIR)/libbackend_coreml_ios.a
        ```
        ```
        Missing operator: [3] aten::mul.out
        ```
      basis: certain
      says: [force-load it]
      never: [one installation]
    - text: |
        ```
        OTHER_LDFLAGS = -force_load $(BUILT_PRODUCTS_DIR)/libkernels_optimized_ios.a
        ```
        ```
        Missing operator: [3] aten::mul.out
        ```
      basis: likely
    - text: |
        ```
        [operator_registry.cpp:256] kernel 'aten::grid_sampler_2d.out' not found.
        [method.cpp:788] Missing operator: [0] aten::grid_sampler_2d.out
        ```
      says: [older than that or does not link it]
      never: [is not linked into]
    - text: |
        With executorch 0.5.0:
        ```
        -force_load $(BUILT_PRODUCTS_DIR)/libexecutorch-ios-debug.a
        ```
        ```
        Missing operator: [3] aten::mul.out
        ```
      says: [libkernels_portable-ios-debug.a]
  no_match:
    - "Missing operator name"
    - "Missing out variants: {'quantized_decomposed::quantize_per_tensor'}"
    - "jupyter: kernel 'python3' not found"
    - "Execution of method forward failed with status 0x12"
    - |
        if (err == Error::OperatorMissing) {
          return Error::OperatorMissing;
