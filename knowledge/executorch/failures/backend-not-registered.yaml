id: backend-not-registered
title: The program needs a backend that the runtime lacks
kind: usage
area: runtime
statuses: [0x20]
outranks: [method-not-found]

patterns:
  - "Backend [`'\"]?(?P<backend>[A-Z]\\w+)[`'\"]? is not reg"
  - "\\b(?P<backend>[A-Z]\\w+Backend)[`'\"]? (?:is not|isn't|was not|not)(?: being| getting)? registered"
  - "(?i)\\b(?P<backend>xnnpack|vulkan|core ?ml|qnn|mps|openvino|cuda|metal) ?(?:backend|delegate)[`'\"]? (?:is not|isn't|was not|not|is never)(?: being| getting)? registered"
  - '\bBackend (?:is )?not registered'
  - status: 0x20
    with: ['\b[A-Z]\w+Partitioner\b']
    weak: true

cause: |
  The `.pte` was lowered to a backend that this runtime does not have.
  {% if backend %}
  {{ backend }} was not built, not linked, or dropped by the linker.
  {% elif program.delegates %}
  The program needs {% for one in program.delegates[:4] %}{{ one }}{% if not loop.last %}, {% endif %}{% endfor %}.
  {% endif %}

fix: |
  {% set name = backend | default(program.delegates[0]) | default(report.backend) | default("") | lower | replace("backend", "") | replace(" ", "") %}
  {% set option, target = {
    "xnnpack": ("XNNPACK", "xnnpack_backend"),
    "vulkan": ("VULKAN", "vulkan_backend"),
    "coreml": ("COREML", "coremldelegate"),
    "mps": ("MPS", "mpsdelegate"),
    "metal": ("METAL", "metal_backend"),
    "mlx": ("MLX", "mlxdelegate"),
    "cuda": ("CUDA", "aoti_cuda_backend"),
    "qnn": ("QNN", "qnn_executorch_backend"),
    "neuropilot": ("NEURON", "neuron_backend"),
    "openvino": ("OPENVINO", "openvino_backend"),
    "ethosu": ("ARM_BAREMETAL", "executorch_delegate_ethos_u"),
    "arm": ("ARM_BAREMETAL", "executorch_delegate_ethos_u"),
    "vgf": ("VGF", "vgf_backend"),
  }.get(name, (none, none)) %}
  {% set apple = report.api == "swift" or (report.platform == "ios" and report.api != "python") %}
  {% set aar = report.api == "java" or (report.platform == "android" and not report.api) %}
  {% if apple and name in ["xnnpack", "coreml", "mps"] %}
  add the product `backend_{{ name }}` to your target, and force-load it in Other Linker Flags. It registers itself at start-up, so the linker strips it otherwise:

  ```
  -force_load $(BUILT_PRODUCTS_DIR)/libbackend_{{ name }}{% if report.version is before "0.5.1" %}-ios-release{% else %}_ios{% endif %}.a
  ```

  For the simulator, replace `ios` with `simulator`. `-all_load` does the same for every library.
  {% elif aar and name == "xnnpack" %}
  use the published AAR, `org.pytorch:executorch-android`, which has XNNPACK, or build yours with `-DEXECUTORCH_BUILD_XNNPACK=ON`. Remove any other `libexecutorch.so` from `jniLibs`.
  {% elif aar and name == "vulkan" and report.version is not before "1.0.0" %}
  replace the default AAR, which has only XNNPACK, with the Vulkan one of the exporter's version (1.0.0 or later):

  ```kotlin
  implementation("org.pytorch:executorch-android-vulkan:{% if report.exporter is matching "^[1-9]\\.\\d+\\.\\d+$" %}{{ report.exporter }}{% else %}<exporter's version>{% endif %}")
  ```

  For an AAR of your own, set `EXECUTORCH_BUILD_VULKAN=ON` before you run `scripts/build_android_library.sh`.
  {% elif aar and name in ["vulkan", "qnn", "neuropilot"] %}
  use an AAR that was built with this backend; the default one has only XNNPACK. From an ExecuTorch checkout:

  ```sh
  {% if name == "vulkan" %}
  export EXECUTORCH_BUILD_VULKAN=ON
  {% elif name == "qnn" %}
  export QNN_SDK_ROOT=/path/to/qnn/sdk
  {% else %}
  export NEURON_BUFFER_ALLOCATOR_LIB=/path/to/libneuron_buffer_allocator.so
  {% endif %}
  sh scripts/build_android_library.sh
  ```
  {% elif report.api == "python" %}
  these Python bindings were built without it. To check the model on this computer, lower it without that partitioner; to run the backend itself, install from source with it:

  ```sh
  {% if report.version is before "0.6.0" and name in ["xnnpack", "coreml", "mps"] %}
  ./install_requirements.sh --pybind {{ name }}
  {% else %}
  CMAKE_ARGS="-DEXECUTORCH_BUILD_{{ option or "<BACKEND>" }}=ON" ./install_executorch.sh
  {% endif %}
  ```
  {% if name in ["xnnpack", "coreml", "mps"] and not report.version %}

  Before 0.6.0 that is `./install_requirements.sh --pybind {{ name }}`.
  {% endif %}
  {% elif name in ["qnn", "neuropilot"] %}
  build ExecuTorch with `-DEXECUTORCH_BUILD_{{ option }}=ON`, and link the shared library `{{ target }}` after `-Wl,--no-as-needed`: nothing calls it by name, so the linker may leave it out. The plain `executor_runner` may not have it; use the runner from that backend's examples.
  {% else %}
  build ExecuTorch with {% if option %}`-DEXECUTORCH_BUILD_{{ option }}=ON`{% else %}that backend{% endif %}, and link its library whole. It registers itself at start-up, so an ordinary static link drops it:

  ```cmake
  target_link_libraries(app PRIVATE "$<LINK_LIBRARY:WHOLE_ARCHIVE,{{ target or "the_backend" }}>")
  ```

  Without CMake 3.24, put the `.a` between `-Wl,--whole-archive` and `-Wl,--no-whole-archive` (on Apple, after `-Wl,-force_load`).
  {% endif %}

more: |
  - A `.pte` has no fallback for what was lowered to a backend. For a device without it, export a second file with another partitioner.
  - To list what a runtime has: `Runtime.get().backend_registry.registered_backend_names` in Python, or `ExecuTorchRuntime.getRegisteredBackends()` in recent AARs.

ask: |
  With a lowered model, this status most often means that the backend is not linked into the app, or that the linker dropped it (it needs `--whole-archive`, or `-force_load` on Apple). The log then says `Backend ... is not registered`.

  {% include "ask-logs.md" %}

sources:
  - https://github.com/pytorch/executorch/blob/v1.4.1/runtime/executor/method.cpp#L84-L89
  - https://github.com/pytorch/executorch/blob/v1.4.1/docs/source/using-executorch-faqs.md#error-0x20-not-found
  - https://github.com/pytorch/executorch/blob/v1.4.1/docs/source/using-executorch-ios.md#linkage
  - https://github.com/pytorch/executorch/blob/v1.4.1/scripts/build_android_library.sh
  - https://github.com/pytorch/executorch/blob/v1.0.1/docs/source/backends/vulkan/vulkan-overview.md

examples:
  match:
    - text: "E 00:00:00.01 executorch:method.cpp:88] Backend XnnpackBackend is not registered."
      facts: {backend: XnnpackBackend}
      says: [EXECUTORCH_BUILD_XNNPACK, "WHOLE_ARCHIVE,xnnpack_backend"]
    - text: "On my iPhone: Backend MPSBackend is not registered."
      says: [libbackend_mps_ios.a]
    - text: "04-04 10:00:00.000 E/ExecuTorch(31): Backend VulkanBackend is not registered."
      says: [executorch-android-vulkan, EXECUTORCH_BUILD_VULKAN, build_android_library.sh]
    - text: |
        [method.cpp:70] Backend CudaBackend is not registered.
        RuntimeError: Failed to load method forward, error: 0x:20
      says: ["-DEXECUTORCH_BUILD_CUDA=ON", install_executorch.sh]
    - text: "`QnnBackend` not registered in my runner"
      says: [qnn_executorch_backend]
    - "The XNNPACK backend is not registered when I link the static libraries"
    - "E executorch:method.cpp:68] Backend VgfBackend is not regi"
    - text: "On iOS the Core ML delegate is never registered."
      says: [backend_coreml]
    - "Backend is not registered, says my runner"
  no_match:
    - "I lowered with XnnpackPartitioner, and loading method forward failed with error 0x20"
    - "Backend %s is not registered."
    - "How do I avoid a backend not registered error later on?"
