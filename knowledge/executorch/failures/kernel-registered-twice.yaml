id: kernel-registered-twice
title: Two libraries register the same operator
kind: usage
area: runtime
drilled: true
statuses: [0x16]
outranks: [runtime-not-initialized]
basis:
  # The project's own runners, bindings and AARs have each linked a library twice.
  certain: owner.build == "reporter" or (own_kernel and operator)

patterns:
  - 'Re-registering `?(?P<operator>\w+::\w+(?:\.\w+)?)'
  # Older releases report this as InvalidArgument, 18.
  - 'Kernel registration failed with error (?:18|22)\b'
  - status: 0x16
  - match: 'Kernel registration failed|[Dd]uplicate [Kk]ernel [Rr]egistration'
    unless: ['registration failed with error|larger than the limit']

derive:
  primitive: operator is matching "^(aten::sym_|executorch_prim::|aten::_local_scalar_dense)"

clues:
  own_kernel: ['EXECUTORCH_LIBRARY\(aten,']
  forced: ['LINK_LIBRARY:WHOLE_ARCHIVE|--whole-archive|-force_load']
  links_both: ['portable_ops_lib[^)]*optimized_native_cpu_ops_lib|optimized_native_cpu_ops_lib[^)]*portable_ops_lib']

placeholders:
  NAMESPACE: a namespace of your own, under which the export must then define the operator too
  FUNCTION: your kernel's function

cause: |
  Two libraries in one process register the same operator, and the runtime aborts on the second.
  {% if primitive %}
  {{ operator }} is built into the `executorch` library itself, so that library is linked twice.
  {% elif operator %}
  Both have {{ operator }}.
  {% endif %}

steps:
  - when: own_kernel and operator
    do: |
      A kernel of your own cannot take the name of one that is linked. Leave that operator out of a selective build, or rename yours:

      ```cpp
      EXECUTORCH_LIBRARY(<NAMESPACE>, "{{ operator.split("::")[1] }}", <FUNCTION>);
      ```
    last: true
  - when: owner.call == "project" and owner.build == "project" and not (forced or primitive)
    do: If you added a library of kernels to the example's target, take out the one that it replaces. If the tree is unchanged and the build folder was empty, the target itself links both, which is for a maintainer to mend.
    last: true
  - when: links_both and owner.build == "reporter" and not primitive
    do: Take `portable_ops_lib` off the link line. `optimized_native_cpu_ops_lib` already has the portable kernel of every operator that has no faster one.
    last: true
  - when: report.setting == "ios-app"
    do: Link and force-load each kernel library once, in one target. `kernels_optimized` and `kernels_portable` hold the same operators, so keep only the first. Use `-all_load` or `-force_load`, not both.
    last: true
  - when: report.setting == "android-app" and not forced
    do: Keep one copy of ExecuTorch in the app, either the AAR or a native library of your own that links the kernels. `unzip -l` on the APK shows both.
  - when: forced
    do: Name ExecuTorch's CMake targets plainly in `target_link_libraries`. They already link themselves whole, so a whole-archive flag of yours links them twice.
  - when: primitive
    do: Link `executorch` into one binary only. Every other shared library, such as one with your own kernels, links {% if report.version is before "0.4.1" %}`executorch_no_prim_ops`{% else %}`executorch_core`{% endif %}, which registers nothing.
    last: true
  - when: operator is matching "^(quantized_decomposed|llama)::"
    do: Link {% if operator is matching "^llama" %}`custom_ops`{% else %}`quantized_ops_lib`{% endif %} once, into one binary, and leave its operators out of any library that you generate. In Python, load only one copy of its `_aot_lib`.
    last: true
  - do: Keep one library of standard kernels, `optimized_native_cpu_ops_lib` or `portable_ops_lib` or your selective build's. Link it into one binary only, not both the app and a shared library that it loads.

more: |
  {% if report.setting == "ios-app" or report.platform == "ios" %}Xcode's build log{% else %}`cmake --build` with `--verbose`{% endif %} shows the link line, with the libraries that other targets pull in.

sources:
  - https://github.com/pytorch/executorch/blob/v1.4.1/runtime/kernel/operator_registry.cpp
  - https://github.com/pytorch/executorch/blob/v1.4.1/docs/source/using-executorch-faqs.md#duplicate-kernel-registration-abort

examples:
  match:
    - text: "E executorch:operator_registry.cpp:89] Re-registering aten::_cdist_forward.out, from NOT_SUPPORTED"
      facts: {operator: "aten::_cdist_forward.out"}
      says: [portable_ops_lib]
    - text: "Kernel registration failed with error 22, Re-registering aten::sym_size.int, from NOT_SUPPORTED"
      says: [executorch_core]
    - text: "Re-registering quantized_decomposed::add.out, from libops.so"
      says: [quantized_ops_lib]
    - "assert failed (false): Kernel registration failed with error 18, see error log for details."
    - "The app aborts at launch on a duplicate kernel registration"
    - "Loading of method forward failed with status 0x16"
    - text: |
        ```
        EXECUTORCH_LIBRARY(aten, "add.out", fast_add_out);
        ```
        E executorch:operator_registry.cpp:89] Re-registering aten::add.out, from NOT_SUPPORTED
      basis: certain
      says: [rename yours]
    - text: |
        My iOS app aborts at launch.
        E executorch:operator_registry.cpp:89] Re-registering aten::add.out, from NOT_SUPPORTED
      basis: likely
      says: [kernels_optimized]
    - text: |
        My Android app aborts at launch.
        E executorch:operator_registry.cpp:89] Re-registering aten::add.out, from NOT_SUPPORTED
      basis: likely
      says: [one copy of ExecuTorch]
    - text: |
        ```
        target_link_libraries(demo -Wl,--whole-archive portable_ops_lib -Wl,--no-whole-archive)
        ```
        E executorch:operator_registry.cpp:89] Re-registering aten::add.out, from NOT_SUPPORTED
      basis: certain
      says: [plainly]
    - text: |
        ```
        $ cmake-out/executor_runner --model_path net.pte
        E executorch:operator_registry.cpp:89] Re-registering aten::add.out, from NOT_SUPPORTED
        ```
      basis: likely
      says: [for a maintainer]
      never: [Keep one library]
    - text: "```cmake\ntarget_link_libraries(app PRIVATE executorch optimized_native_cpu_ops_lib portable_ops_lib)\n```\n```\nRe-registering aten::abs.out, from NOT_SUPPORTED\n```"
      basis: certain
      says: ["off the link line"]
  no_match:
    - "Successfully registered all kernels from shared library: NOT_SUPPORTED"
    - "Kernel registration failed with error 21, see error log for details."
