id: vendor-gpu-compiler-crash
title: The GPU driver's shader compiler crashes
kind: limitation
area: runtime
also_in: [executorch]
basis: certain

patterns:
  # A stack frame inside a library that does nothing but compile kernels.
  - '#\d+ (?:pc )?(?:0x)?[0-9a-f]+ .*\b(?P<library>(?:libllvm-(?:qcom|qgl|glnext)|libglslcompiler|libufwriter|libusc|libigc|libigdfcl|libamd_comgr|libnvidia-(?:glvkspirv|gpucomp|nvvm|compiler|ptxjitcompiler))\.so)'
  - '(?m)(?:^|\s)\d+:? (?:\S*/)?(?P<library>libllvm-(?:qcom|qgl|glnext)\.so|libigc\.so|libAGXCompilerCore\w*\.dylib)\S* \(?(?:0x|\+|_Z)'
  # These drivers hold the compiler too, so the trace must be inside a build call.
  - match: '#\d+ (?:pc )?(?:0x)?[0-9a-f]+ .*\b(?P<library>(?:libGLES_mali|libmali|libPVROCL|libvulkan_(?:radeon|intel)|vulkan\.(?:adreno|mali|powervr|samsung))\.so)'
    with: ['#\d+ .*(?:cl(?:Build|Compile|Link)Program|CreateComputePipelines|OpenCLModuleNode::InstallKernel|VulkanModuleNode::GetPipeline)']
  - match: 'Compil(?:er encountered|ation failed due to) (?:an interrupted connection: )?XPC_ERROR_CONNECTION_INTERRUPTED'
    facts: {service: metal}
  - '(?i)(?:crash(?:es|ed)?|segfaults?|aborts?|SIGSEGV|SIGABRT) (?:in|inside) `?(?P<library>libllvm-(?:qcom|qgl|glnext)\.so)'
  - '(?i)\b(?:adreno|mali|qualcomm|powervr|driver)(?:''s)? (?:(?:own|opencl|vulkan|gpu|shader|kernel) )+compiler (?:crashe[sd]|abort(?:s|ed)|segfaults)'

details:
  - '\(llvm::(?P<step>\w+Pass::\w+)\('
  - '/data/app/\S+/(?P<bundled>libllvm-\w+|libGLES_mali|libOpenCL|libCB)\.so'
  - '\b(?P<facet>locale::use_facet)\('

clues:
  on_executorch: ['(?i)executorch|\.pte\b|vkcompute']

cause: |
  The GPU driver's own shader compiler crashed while it built a kernel on the device.
  {% if library %}The crash is in {{ library }}, which belongs to {% if library is matching "llvm-|adreno" %}Qualcomm's Adreno{% elif library is matching "mali" %}Arm's Mali{% elif library is matching "glsl|ufwriter|usc|PVR|powervr" %}the PowerVR{% elif library is matching "nvidia" %}NVIDIA's{% elif library is matching "igc|igd|intel" %}Intel's{% else %}the GPU vendor's{% endif %} driver, not to {% if on_executorch %}ExecuTorch{% else %}TVM{% endif %}{% if step %} (in {{ step }}){% endif %}.{% elif service %}Metal's compiler service died and dropped its connection.{% endif %}

steps:
  - when: bundled
    do: 'Stop packaging copies of the driver, and use the phone''s own libraries. The trace loads them from inside the APK{% if facet %}, and the throw comes from C++ locale code, which suggests that two C++ runtimes clash{% endif %}.'
  - when: on_executorch
    do: Run the same model on a device with a newer driver, or lower it to XNNPACK for this one. To narrow it down, find the operator whose shader crashes by giving `VulkanPartitioner` an `operator_blocklist`.
    last: true
  - do: |
      No fix is confirmed, but simpler kernels may get past it{% if step is matching "Scalariz" %}, as it failed while splitting up vector code{% endif %}. Tune with less unrolling, or build inside `tvm.transform.PassContext(config={"{% if report.version is since "0.24.0" %}tirx{% else %}tir{% endif %}.disable_vectorize": True})`.
  - do: Run the same module on a newer driver or OS, or build for another GPU API that the device has, or for the CPU.

more: |
  OpenCL, Vulkan and Metal kernels are compiled by the driver when they are first used, so a model can build without complaint and still crash there, and only on some devices.

  {% if not on_executorch %}
  To find the kernel, cut the model down to the first operator that still crashes and print the source of its device module. That source, with the device and driver versions, is what the GPU vendor needs for a bug report.
  {% if not report.version %}

  From TVM 0.24 on, the option is named `tirx.disable_vectorize`.
  {% endif %}
  {% endif %}

sources:
  - https://github.com/apache/tvm/blob/v0.19.0/src/runtime/opencl/opencl_module.cc
  - https://github.com/apache/tvm/blob/v0.19.0/src/driver/driver_api.cc
  - https://github.com/apache/tvm/blob/v0.8.0/apps/android_rpc/README.md

examples:
  match:
    - text: |
        F DEBUG   : signal 11 (SIGSEGV), code 1 (SEGV_MAPERR), fault addr 0x10
        F DEBUG   :     #00 pc 00000000007a11c4  /vendor/lib64/libllvm-qcom.so (llvm::QGPUPeepholePass::runOnFunction(llvm::Function&)+88)
      facts: {library: libllvm-qcom.so}
      says: [libllvm-qcom.so, Adreno, No fix is confirmed]
    - text: "    #03 pc 00000000004c01a8  /data/app/com.example.rpc-1/lib/arm64/libllvm-glnext.so"
      says: [inside the APK]
    - text: |
        #00 pc 0000000000b31f20  /vendor/lib64/egl/libGLES_mali.so
        #07 pc 00000000003d9a04  /vendor/lib64/egl/libGLES_mali.so (clBuildProgram+212)
      says: [libGLES_mali.so, Mali]
    - text: "#2  0x00007fffe1a2b3c4 in ?? () from /usr/local/lib/libigc.so.1"
      says: [Intel]
    - "#01 pc 000000000011e0d8  /vendor/lib64/libufwriter.so (BILParseStream+60)"
    - "Check failed: state != nil: Compiler encountered XPC_ERROR_CONNECTION_INTERRUPTED"
    - "The Adreno OpenCL compiler segfaults on TVM's softmax kernel"
    - "3   libAGXCompilerCore.dylib 0x00000001f2a4c1f0 compileProgram + 88"
    - "My TVM app crashes in libllvm-qcom.so"
    - text: "My ExecuTorch app dies on loading model.pte:\n#00 pc 00000000007a11c4  /vendor/lib64/libllvm-qgl.so"
      says: [operator_blocklist]
      never: [TVM]
  no_match:
    - "adb pull /vendor/lib64/libllvm-qcom.so"
    - 'dlopen failed: library "libllvm-qcom.so" not found'
    - "#00 pc 0000000000b31f20  /vendor/lib64/egl/libGLES_mali.so (clEnqueueReadBuffer+40)"
    - "#4  0x00007ffff1a2b3c4 in llvm::report_fatal_error () from /usr/lib/libLLVM-15.so"
