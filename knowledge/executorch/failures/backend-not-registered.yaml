id: backend-not-registered
title: The program needs a backend that the runtime lacks
kind: usage
area: runtime
drilled: true
statuses: [0x20]
outranks: [method-not-found]
basis:
  # The project's own builds have left out a backend that was asked for. So the report must show a
  # runtime that is known to lack it, or a link line of the reporter's that does.
  certain: >-
    (report.setting == "wrapper" and owner.export == "reporter" and name in builds and name not in
    ["xnnpack", "coreml"]) or (report.setting == "android-app" and name in ["vulkan", "qnn",
    "neuropilot"] and not has_its_aar and (has_default_aar or (owner.call == "reporter" and not
    (is_built or scripted)))) or (report.setting == "ios-app" and name in ["xnnpack", "coreml",
    "mps"] and (not forced or has_another_product) and owner.call != "project")
    or (report.setting == "python" and target
    and not (is_in_the_wheel or is_built) and (owner.frame or owner.call) == "reporter") or
    (report.setting in ["runner", "adb-shell"] and plain_runner and configures and target and not
    (is_built or scripted)) or (target and owner.build == "reporter" and report.setting in ["cpp",
    "embedded", "runner", "adb-shell", "unknown"] and not (is_linked or whole))

patterns:
  - "Backend [`'\"]?(?P<backend>[A-Z]\\w+)[`'\"]? is not reg"
  - "\\b(?P<backend>[A-Z]\\w+Backend)[`'\"]? (?:is not|isn't|was not|not)(?: being| getting)? registered"
  - "(?i)\\b(?P<backend>xnnpack|vulkan|core ?ml|qnn|mps|openvino|cuda|metal) ?(?:backend|delegate)[`'\"]? (?:is not|isn't|was not|not|is never)(?: being| getting)? registered"
  - '\bBackend (?:is )?not registered'
  - status: 0x20
    with: ['\b[A-Z]\w+Partitioner\b']
    weak: true

clues:
  configures: ['\bcmake\b.*\s-[DB]']
  app: ['target_link_libraries\([ ]*(?P<value>[\w-]+)']
  from_wheel: ['\bexecutorch::(?:runtime|kernels_\w+)[\s)]']
  links: ['target_link_libraries\((?P<value>[^)]*)']
  by_path: ['(?:\s-l|\blib)\w+(?:_backend|delegate)\b']
  whole: ['(?:--whole-archive|-force_load)(?:[\s\\,"]+(?:-l|[^-\s])\S*)*[\s\\,"]+\S*(?:_backend|delegate)']
  forced: ['-force_load\s+\S*backend_|-all_load']
  has_default_aar: ['org\.pytorch:executorch-android:']
  has_its_aar: ['executorch-android-(?:vulkan|qnn):']
  with_xnnpack: ['EXECUTORCH_BUILD_XNNPACK\W{1,3}ON']
  with_another: ['EXECUTORCH_BUILD_(?:VULKAN|COREML|MPS|METAL|MLX|CUDA|QNN|NEURON|OPENVINO|ARM_BAREMETAL|VGF)\W{1,3}ON', '--pybind (?:xnnpack )?(?:coreml|mps)']
  plain_runner: ['\bexecutor_runner\b']
  qnn_runner: ['\bqnn_\w+_runner\b']
  scripted: ['\bbuild\w*\.sh\b|\brun\.sh\b|--preset\b']
  has_xnnpack: ['\bbackend_xnnpack|\bxnnpack_backend']
  has_coreml: ['\bbackend_coreml|\bcoreml_backend']
  has_mps: ['\bbackend_mps|\bmps_backend']

let:
  name: (backend or program.delegates[0] or report.backend or "") | lower | replace("backend", "") | replace(" ", "")
  # The build option, and the CMake target.
  builds:
    xnnpack: [XNNPACK, xnnpack_backend]
    vulkan: [VULKAN, vulkan_backend]
    coreml: [COREML, coremldelegate]
    mps: [MPS, mpsdelegate]
    metal: [METAL, metal_backend]
    mlx: [MLX, mlxdelegate]
    cuda: [CUDA, aoti_cuda_backend]
    qnn: [QNN, qnn_executorch_backend]
    neuropilot: [NEURON, neuron_backend]
    openvino: [OPENVINO, openvino_backend]
    ethosu: [ARM_BAREMETAL, executorch_delegate_ethos_u]
    arm: [ARM_BAREMETAL, executorch_delegate_ethos_u]
    vgf: [VGF, vgf_backend]
  option: builds[name][0] if name in builds else none
  target: builds[name][1] if name in builds else none
  is_built: with_xnnpack if name == "xnnpack" else with_another
  is_linked: target in (links or "").split()
  by_hand: by_path and owner.build == "reporter"
  is_in_the_wheel: name == "xnnpack" or (name == "coreml" and report.os not in ["linux", "windows"])
  has_product: '{"xnnpack": has_xnnpack, "coreml": has_coreml, "mps": has_mps}.get(name)'
  has_another_product: (has_xnnpack or has_coreml or has_mps) and not has_product

placeholders:
  TARGET: the name of your CMake target
  VERSION: the ExecuTorch version that exported the model (`pip show executorch`)
  BACKEND: the backend's name in capitals, such as `XNNPACK`

# A backend's own runner links it without being asked.
project_fault: name == "qnn" and qnn_runner and report.setting in ["runner", "adb-shell"] and not (plain_runner or owner.build == "reporter")

cause: |
  The `.pte` was lowered to a backend that this runtime does not have.
  {% if backend %}
  It needs {{ backend }}.
  {% elif program.delegates %}
  It needs {% for one in program.delegates[:4] %}{{ one }}{% if not loop.last %}, {% endif %}{% endfor %}.
  {% endif %}

steps:
  - when: report.setting == "wrapper"
    do: '{{ report.wrapper }} ships its own runtime, and you cannot add a backend to it. Export the model again for a backend that its documentation lists{% if name != "xnnpack" %}, such as XNNPACK{% endif %}.'
    last: true
  - when: report.setting == "ios-app" and name in ["xnnpack", "coreml", "mps"] and forced and has_another_product
    do: Add the product `backend_{{ name }}` to your target, and force-load it as you do the others. A `.pte` runs only on the backend that it was lowered to, so to use the one that you link, export again with its partitioner.
    last: true
  - when: report.setting == "ios-app" and name in ["xnnpack", "coreml", "mps"]
    tried: ['-force_load\s+\S*backend_|-all_load']
    do: |
      Add the product `backend_{{ name }}` to your target, and force-load it in Other Linker Flags. Nothing calls it by name, so the linker strips it otherwise:

      ```
      -force_load $(BUILT_PRODUCTS_DIR)/libbackend_{{ name }}{% if report.version is before "0.5.1" %}-ios-release{% else %}_ios{% endif %}.a
      ```

      For the simulator, replace `ios` with `simulator`.
  - when: report.setting == "ios-app" and name in ["xnnpack", "coreml", "mps"]
    tried: ['\bbackend_(?:xnnpack|coreml|mps)|\b(?:xnnpack|coreml|mps)_backend']
    do: Check that the app's own target links the product `backend_{{ name }}`. A linker flag keeps only the libraries that are linked.
    last: true
  - when: report.setting == "android-app" and name == "xnnpack"
    do: Use the published AAR, `org.pytorch:executorch-android`, which has XNNPACK, or build yours with `-DEXECUTORCH_BUILD_XNNPACK=ON`. Remove any other `libexecutorch*.so` from `jniLibs`.
    last: true
  - when: report.setting == "android-app" and name in ["vulkan", "qnn"] and report.version is not before "1.0.0"
    tried: ['executorch-android-(?:vulkan|qnn):']
    do: |
      The default AAR has only XNNPACK. Replace it with the prebuilt one for this backend, which exists from 1.0.0 on:

      ```kotlin
      implementation("org.pytorch:executorch-android-{{ name }}:{{ report.exporter if report.exporter is release else report.runtime if report.runtime is release else "<VERSION>" }}")
      ```
  - when: report.setting == "android-app" and name in ["vulkan", "qnn", "neuropilot"]
    do: |
      Build an AAR with this backend, in a checkout of the exporter's version:

      ```sh
      {% if name == "vulkan" %}
      export EXECUTORCH_BUILD_VULKAN=ON
      {% elif name == "qnn" %}
      export QNN_SDK_ROOT=/path/to/qnn/sdk
      {% else %}
      export NEURON_BUFFER_ALLOCATOR_LIB=/path/to/libneuron_buffer_allocator.so
      {% endif %}
      bash scripts/build_android_{% if report.version is before "0.6.0" %}llm_demo{% else %}library{% endif %}.sh
      ```
    last: true
  - when: report.setting == "python" and is_built
    do: Check that Python imports the build that has the backend, with `pip show executorch`, and that an older build's cache was not reused. If both hold, the project's build does not link this backend into the bindings, which is for a maintainer to mend.
    last: true
  - when: report.setting == "python" and name != "xnnpack"
    do: |
      The Python package's runtime was built without it. To check the model on this computer, lower a copy with no backend:

      ```python
      from executorch.exir import to_edge_transform_and_lower

      edge = to_edge_transform_and_lower(program)
      ```
  - when: report.setting == "python" and name == "xnnpack" and not report.version
    do: Use the published package (`pip install executorch`), which has XNNPACK. A source build before 0.6.0 has it only with `./install_requirements.sh --pybind xnnpack`.
    last: true
  - when: report.setting == "python" and name in ["qnn", "neuropilot", "ethosu", "arm"]
    do: Run the lowered file with that backend's own runner, on the device or its simulator.
    last: true
  - when: report.setting == "python"
    do: |
      To run the backend itself from Python, install from source with it:

      ```sh
      {% if report.version is before "0.6.0" and name in ["xnnpack", "coreml", "mps"] %}
      ./install_requirements.sh --pybind {{ name }}
      {% else %}
      CMAKE_ARGS="-DEXECUTORCH_BUILD_{{ option or "<BACKEND>" }}=ON" ./install_executorch.sh
      {% endif %}
      ```
    last: true
  - when: from_wheel and name in ["xnnpack", "coreml", "cuda", "mlx", "openvino"]
    do: |
      Link the pip package's library for that backend:

      ```cmake
      target_link_libraries({{ app or "<TARGET>" }} PRIVATE executorch::backend_{{ name }})
      ```
    last: true
  - when: report.setting in ["runner", "adb-shell"] and owner.build != "reporter"
    do: |
      {% if name in ["qnn", "neuropilot", "ethosu", "arm"] %}
      Use the runner from that backend's own examples{% if name == "qnn" %} (`qnn_executor_runner`){% endif %}, built with `-DEXECUTORCH_BUILD_{{ option }}=ON`. The plain `executor_runner` may not link it.
      {% else %}
      Build the runner again in an empty folder, with `-DEXECUTORCH_BUILD_{{ option or "<BACKEND>" }}=ON`.{% if name == "xnnpack" and report.version is not since "1.0.0" %} Before 1.0.0, the binary that has it is `backends/xnnpack/xnn_executor_runner`.{% endif %}
      {% endif %}
    last: true
  - when: target and not (is_linked or by_hand)
    do: |
      Build ExecuTorch with `-DEXECUTORCH_BUILD_{{ option }}=ON`, and link the backend's CMake target by its name. The target already keeps the linker from dropping it, so add no whole-archive flag:

      ```cmake
      target_link_libraries({{ app or "<TARGET>" }} PRIVATE {{ target }})
      ```
  - when: is_linked and not is_built
    do: Build ExecuTorch again in an empty folder, with `-DEXECUTORCH_BUILD_{{ option }}=ON`, and check that your program links that build.
  - when: name in ["qnn", "neuropilot"]
    do: If you link the `.so` by its path, put `-Wl,--no-as-needed` before it. Nothing calls the backend by name, so the linker leaves it out otherwise.
    last: true
  - tried: ['(?:--whole-archive|-force_load)(?:[\s\\,"]+(?:-l|[^-\s])\S*)*[\s\\,"]+\S*(?:_backend|delegate)']
    do: >-
      {% if by_hand %}Put the backend's library{% else %}If you link the backend's `.a` by its path, put it{% endif %} between `-Wl,--whole-archive` and `-Wl,--no-whole-archive` (on Apple, after `-Wl,-force_load`). It registers itself at start-up, so an ordinary static link drops it.

more: |
  A `.pte` has no fallback for what was lowered to a backend. For a device without it, export a second file with another partitioner.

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
      says: [EXECUTORCH_BUILD_XNNPACK, "<TARGET> PRIVATE xnnpack_backend"]
      never: [WHOLE_ARCHIVE]
    - text: "On my iPhone: Backend MPSBackend is not registered."
      says: [libbackend_mps_ios.a]
    - text: "04-04 10:00:00.000 E/ExecuTorch(31): Backend VulkanBackend is not registered."
      says: [executorch-android-vulkan, EXECUTORCH_BUILD_VULKAN, bash scripts/build_android_library.sh]
    - text: |
        [method.cpp:70] Backend CudaBackend is not registered.
        RuntimeError: Failed to load method forward, error: 0x:20
      says: ["-DEXECUTORCH_BUILD_CUDA=ON", install_executorch.sh]
    - text: "`QnnBackend` not registered in my runner"
      says: [qnn_executorch_backend]
    - text: "With react-native-executorch: Backend MPSBackend is not registered."
      says: [its own runtime]
      never: [force_load]
    - "The XNNPACK backend is not registered when I link the static libraries"
    - "E executorch:method.cpp:68] Backend VgfBackend is not regi"
    - text: "On iOS the Core ML delegate is never registered."
      says: [backend_coreml]
    - "Backend is not registered, says my runner"
    - text: "In my iOS app, with -all_load set: Backend CoreMLBackend is not registered."
      says: [links the product]
      never: [force_load]
    - text: "With executorch-android:1.0.0: Backend VulkanBackend is not registered."
      says: ["executorch-android-vulkan:1.0.0"]
    - text: |
        ```
        implementation("org.pytorch:executorch-android:1.1.0")
        ```
        [method.cpp:88] Backend VulkanBackend is not registered.
      basis: certain
      says: ["executorch-android-vulkan:1.1.0"]
    - text: |
        ```
        implementation("org.pytorch:executorch-android-vulkan:1.1.0")
        ```
        [method.cpp:88] Backend VulkanBackend is not registered.
      basis: likely
      says: [Build an AAR]
      never: [The default AAR]
    - text: |
        My Android app has an AAR that I built.
        [method.cpp:88] Backend XnnpackBackend is not registered.
      basis: likely
      says: [has XNNPACK]
    - text: |
        My iOS app links backend_coreml.
        [method.cpp:88] Backend CoreMLBackend is not registered.
      basis: certain
      says: [libbackend_coreml_ios.a]
    - text: |
        [method.cpp:88] Backend XnnpackBackend is not registered.
        RuntimeError: Failed to load method forward, error: 0x:20
      basis: likely
      says: [published package]
    - text: |
        [method.cpp:88] Backend QnnBackend is not registered.
        RuntimeError: Failed to load method forward, error: 0x:20
      basis: likely
      says: [own runner]
    - text: |
        ```
        CMAKE_ARGS="-DEXECUTORCH_BUILD_VULKAN=ON" ./install_executorch.sh
        [method.cpp:88] Backend VulkanBackend is not registered.
        RuntimeError: Failed to load method forward, error: 0x:20
        ```
      basis: likely
      says: [for a maintainer]
      never: [built without it]
    - text: |
        ```
        target_link_libraries(demo PRIVATE executorch::runtime)
        ```
        [method.cpp:88] Backend XnnpackBackend is not registered.
      basis: certain
      says: ["demo PRIVATE executorch::backend_xnnpack"]
    - text: |
        ```
        $ ./executor_runner --model_path net.pte
        [method.cpp:88] Backend VulkanBackend is not registered.
        ```
      basis: likely
      says: [Build the runner again]
    - text: |
        ```
        $ ./qnn_executor_runner --model_path net.pte
        [method.cpp:88] Backend QnnBackend is not registered.
        ```
      basis: likely
      says: [bug in ExecuTorch itself]
    - text: |
        ```
        g++ main.o -Wl,--whole-archive -lportable_ops_lib -Wl,--no-whole-archive -lxnnpack_backend
        ```
        [method.cpp:88] Backend XnnpackBackend is not registered.
      basis: certain
      says: ["Put the backend's library between"]
      never: [target_link_libraries]
    - text: |
        ```
        target_link_libraries(demo PRIVATE executorch xnnpack_backend)
        ```
        [method.cpp:88] Backend XnnpackBackend is not registered.
      basis: likely
      says: [links that build]
      never: [by its name]
    - text: |
        ```
        target_link_libraries(demo -Wl,--whole-archive xnnpack_backend -Wl,--no-whole-archive)
        ```
        [method.cpp:88] Backend XnnpackBackend is not registered.
      basis: likely
      never: [put it between]
    - text: "My iOS app links `backend_xnnpack`, with -all_load.\n```\nBackend CoreMLBackend is not registered.\n```"
      basis: certain
      says: ["backend_coreml"]
    - text: "```make\nLDLIBS += -lexecutorch -lxnnpack_backend\n```\n```\nBackend XnnpackBackend is not registered.\n```"
      basis: certain
      says: ["--whole-archive"]
  ask:
    - text: "I lowered with XnnpackPartitioner, and loading method forward failed with error 0x20"
      says: [is not registered]
  no_match:
    - "I lowered with XnnpackPartitioner, and it runs."
    - "Backend %s is not registered."
    - "How do I avoid a backend not registered error later on?"
