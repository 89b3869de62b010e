id: kernel-registered-twice
title: Two libraries register the same operator
kind: usage
area: runtime
statuses: [0x16]
outranks: [runtime-not-initialized]

patterns:
  - 'Re-registering `?(?P<operator>\w+::\w+(?:\.\w+)?)'
  # Older releases report this as InvalidArgument, 18.
  - 'Kernel registration failed with error (?:18|22)\b'
  - status: 0x16
  - match: 'Kernel registration failed|[Dd]uplicate [Kk]ernel [Rr]egistration'
    unless: ['registration failed with error|larger than the limit']

derive:
  primitive: operator is matching "^(aten::sym_|executorch_prim::|aten::_local_scalar_dense)"

cause: |
  Two libraries in one process register the same operator, and the runtime aborts on the second.
  {% if primitive %}
  {{ operator }} is built into the `executorch` library itself, so that library is linked twice.
  {% elif operator %}
  Both have {{ operator }}.
  {% endif %}

fix: |
  {% if primitive %}
  link `executorch` into one binary only. Every other shared library, such as one with your own kernels, links {% if report.version is before "0.4.1" %}`executorch_no_prim_ops`{% else %}`executorch_core`{% if not report.version %} (`executorch_no_prim_ops` up to 0.4.0){% endif %}{% endif %}, which registers nothing. Check too that it is not force-loaded twice, by your flags and by its CMake target.
  {% elif operator is matching "^(quantized_decomposed|llama)::" %}
  link {% if operator is matching "^llama" %}`custom_ops`{% else %}`quantized_ops_lib`{% endif %} once, into one binary, and leave its operators out of any library that you generate. In Python, load only one copy of its `_aot_lib`.
  {% elif report.platform == "ios" or report.api == "swift" %}
  link and force-load each kernel library once, in one target. `kernels_optimized` and `kernels_portable` can hold the same operators, so try with only the first.
  {% else %}
  keep one library of standard kernels: `optimized_native_cpu_ops_lib`, `portable_ops_lib` or your selective build's, never two. Link it into one binary only, not both the app and a shared library that it loads.
  {% endif %}

more: |
  - `cmake --build cmake-out --verbose` shows the link line, with the libraries that other targets pull in.
  - `from NOT_SUPPORTED` in the log only means that the platform cannot name the library.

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
  no_match:
    - "Successfully registered all kernels from shared library: NOT_SUPPORTED"
    - "Kernel registration failed with error 21, see error log for details."
