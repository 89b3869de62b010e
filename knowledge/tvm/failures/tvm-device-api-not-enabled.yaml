id: tvm-device-api-not-enabled
title: The TVM runtime was built without that device
kind: usage
area: build

patterns:
  - '[Dd]evice API [`"'']?(?P<device>\w+)[`"'']? (?:is )?not enabled'
  - 'load(?:binary_|file_|_from_bytes\.|_from_file\.)(?P<device>cuda|ptx|cubin|opencl|cl|vulkan|metal|rocm|hsaco|hip|opengl)[`)]* is not (?:presented|enabled)'
  - match: 'but a loader of that name is not registered'
    with: ['inary was created using \{?(?P<device>cuda|opencl|vulkan|metal|rocm|hsaco|hip|hexagon)\b']
  - 'Loader for `?\.(?P<device>ptx|cubin|cl|vulkan|metal|hsaco)`? files is not registered'
  - '(?P<device>CUDA|OpenCL|Vulkan|Metal|ROC[Mm]|Hexagon) runtime is not linked into this build'
  - '(?P<device>OpenCL)ModuleCreate is called but OpenCL is not enabled'
  - 'Cannot find global function:? [`"'']?device_api\.(?P<device>\w+)'

derive:
  option: >-
    {"gpu": "USE_CUDA", "cuda": "USE_CUDA", "cuda_host": "USE_CUDA", "cpu_pinned": "USE_CUDA", "ptx": "USE_CUDA",
    "cubin": "USE_CUDA", "opencl": "USE_OPENCL", "cl": "USE_OPENCL", "vulkan": "USE_VULKAN", "metal": "USE_METAL",
    "rocm": "USE_ROCM", "hsaco": "USE_ROCM", "hip": "USE_ROCM", "hexagon": "USE_HEXAGON", "opengl": "USE_OPENGL",
    "rpc": "USE_RPC"}.get((device or "") | lower)

clues:
  other_gpu: ['["''](?P<value>opencl|metal|vulkan|rocm)["'' ]']
  rpc: ['\bRPC|rpc\.connect|remote\.']
  # Not after "set" or "with" in a message of TVM's, which names the option as advice.
  cuda_on: ['(?m)(?:^|[(`]|[^t]\W-D|^-D|[^h]\s|(?:built|TVM|source) with )USE_CUDA[ =]+(?:ON\b|1\b)']
  opencl_on: ['(?m)(?:^|[(`]|[^t]\W-D|^-D|[^h]\s|(?:built|TVM|source) with )USE_OPENCL[ =]+(?:ON\b|1\b)']
  vulkan_on: ['(?m)(?:^|[(`]|[^t]\W-D|^-D|[^h]\s|(?:built|TVM|source) with )USE_VULKAN[ =]+(?:ON\b|1\b)']
  metal_on: ['(?m)(?:^|[(`]|[^t]\W-D|^-D|[^h]\s|(?:built|TVM|source) with )USE_METAL[ =]+(?:ON\b|1\b)']
  rocm_on: ['(?m)(?:^|[(`]|[^t]\W-D|^-D|[^h]\s|(?:built|TVM|source) with )USE_ROCM[ =]+(?:ON\b|1\b)']

let:
  switched_on: >-
    {"USE_CUDA": cuda_on, "USE_OPENCL": opencl_on, "USE_VULKAN": vulkan_on, "USE_METAL": metal_on, "USE_ROCM": rocm_on}.get(option or "")

placeholders:
  OPTION: the device's `USE_` option in `cmake/config.cmake`

basis:
  # Where the option is on, TVM's build or packaging may have left the device out.
  certain: option and (rpc or not switched_on)

cause: |
  The TVM runtime that runs the model was built without support for {% if device %}the {{ device }}{% else %}this{% endif %} device.
  {% if device == "gpu" %}In TVM, `gpu` means CUDA and nothing else.{% endif %}

steps:
  - when: device == "gpu" and other_gpu
    do: Use the device that matches the target, `tvm.{{ other_gpu }}(0)`, in place of `tvm.gpu(0)`.
    last: true
  - when: report.platform == "android"
    do: Set `{{ option or "<OPTION>" }} = 1` in the Android app's `app/src/main/jni/make/config.mk`, then build and install the APK again.
    last: true
  - when: report.install == "pip" and not rpc
    do: A wheel's options are fixed when it is made. [Build TVM from source](https://tvm.apache.org/docs/install/from_source.html) with `set({{ option or "<OPTION>" }} ON)` in `build/config.cmake`, and uninstall the wheel.
    last: true
  - when: switched_on and not rpc
    do: You have {{ option }} on, so the build did not pick it up, or another copy of TVM is loaded. Set it in `build/config.cmake`, whose values override `-D` flags, build in a clean folder, and check that the program loads that build.
    last: true
  - do: |
      Rebuild the runtime with that device switched on{% if rpc %}, on the side that runs the RPC server{% endif %}:

      {% include "rebuild-with-option.md" %}
  - do: To stay on the CPU, build the model for `llvm` and use `tvm.cpu()`{% if device == "gpu" %}. For another GPU, use its own device, such as `tvm.opencl(0)`{% endif %}.

more: |
  `tvm.runtime.enabled("cuda")` tells whether the loaded library has a device's runtime. An app that compiles the runtime from a single file (`tvm_runtime_pack.cc`, `tvm_runtime.h`) must include that device's sources there.

sources:
  - https://github.com/apache/tvm/blob/v0.22.0/src/runtime/device_api.cc
  - https://github.com/apache/tvm/blob/v0.19.0/src/runtime/library_module.cc
  - https://github.com/apache/tvm/blob/v0.8.0/apps/android_rpc/README.md

examples:
  match:
    - text: "InternalError: Check failed: (allow_missing) is false: Device API vulkan is not enabled."
      says: [USE_VULKAN]
      basis: certain
    - text: "Check failed: allow_missing: Device API gpu is not enabled."
      says: [USE_CUDA, tvm.opencl]
    - text: "Check failed: f != nullptr Loader of cuda(module.loadbinary_cuda) is not presented."
      facts: {device: cuda}
    - text: "TVMError: Binary was created using {metal} but a loader of that name is not registered. Available loaders are const_loader."
      facts: {device: metal}
    - "RuntimeError: CUDA runtime is not linked into this build; cannot launch kernels."
    - text: "ValueError: Cannot find global function device_api.rocm"
      says: [USE_ROCM]
    - "Loader for `.cl` files is not registered"
    - "InternalError: OpenCLModuleCreate is called but OpenCL is not enabled."
    - text: "f = tvm.build(s, [A, B], \"metal\")\nCheck failed: allow_missing: Device API gpu is not enabled."
      says: [tvm.metal(0)]
    - text: "On my Android phone:\nRPCError: Device API opencl is not enabled."
      says: [config.mk]
    - text: "$ pip install apache-tvm\nInternalError: Device API vulkan is not enabled."
      says: [uninstall the wheel]
    - text: "$ cmake .. -DUSE_CUDA=ON -DUSE_VULKAN=ON\nInternalError: Device API cuda is not enabled."
      says: [clean folder]
      basis: likely
    - text: "RuntimeError: CUDA runtime is not linked into this build; cannot launch kernels. Re-link with USE_CUDA=ON or load this module in a CUDA-equipped environment."
      never: [clean folder]
  no_match:
    - "Warning: OpenCL runtime not enabled, return a source module..."
    - "Binary was created using GraphRuntimeFactory but a loader of that name is not registered."
