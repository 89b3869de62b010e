# The made-up past of the sample repositories. Each entry is filed `times` times over half a year,
# and `lately` more times in the last four weeks. A choice among {one|two} is made for each issue.
executorch:
  - times: 31
    title: "{$model fails to load with error 0x14|Missing operator when loading $model|$model exports, but will not load on the device}"
    log: "E 00:00:00.004 executorch:method.cpp:530] Missing operator: [3] {aten::rand.out|aten::rand.out|quantized_decomposed::embedding_byte.out|quantized_decomposed::embedding_byte.out|quantized_decomposed::embedding_byte.out|llama::custom_sdpa.out|llama::custom_sdpa.out|aten::sort.values|aten::unfold_copy.out}"
  - times: 24
    lately: 2
    title: "{$model crashes on a longer input|forward() fails for $model unless the input has the example's size}"
    log: "[tensor_impl.cpp:135] Attempted to resize a static tensor. Expected shape (1, {64|64|128}), but received (1, {200|256|512})."
  - times: 19
    title: "{$model: backend is not registered|Cannot load the delegated $model}"
    log: "E 00:00:00.01 executorch:method.cpp:88] Backend {XnnpackBackend|XnnpackBackend|VulkanBackend|QnnBackend} is not registered."
  - times: 4
    lately: 10
    platform: Android 16
    title: "{App with $model does not start on a new phone|dlopen fails on a device with 16 KB pages}"
    log: 'dlopen failed: "libexecutorch.so" program alignment (4096) cannot be smaller than system page size (16384)'
  - times: 15
    title: "{Cannot export $model|torch.export stops at a guard in $model}"
    log: "GuardOnDataDependentSymNode: Could not guard on data-dependent expression u0 < 0 (unhinted: u0 < 0)."
  - times: 11
    title: "{$model rejects my token ids|Wrong scalar type for an input of $model}"
    log: "[method.cpp:1097] Input {0|0|1} has unexpected scalar type: expected Long but was {Int|Int|Float}."
  - times: 8
    title: "{$model will not load after the download|Is my .pte of $model damaged?}"
    log: "[program.cpp:97] File size is too small. Expected file size from extended header is 91837440, actual file size from data loader is 1048576"
  - times: 5
    lately: 4
    platform: Android 15
    title: "{QNN does not start with $model|Cannot open a QNN library on the phone}"
    log: "[ERROR] [Qnn ExecuTorch]: Cannot Open QNN library libQnnHtp.so, with error: dlopen failed: library not found"
  - times: 6
    title: "{Calling $model fails at once|How many inputs does $model take?}"
    log: "[method.cpp:1198] Invalid number of inputs provided. Expected {2|3}, but got 1"
  - times: 5
    platform: iOS 18
    title: "Lowering $model to Core ML fails"
    log: "NotImplementedError: Unsupported fx node aten_polar_default, kind polar"
  - times: 4
    title: "The chat stops after a few turns"
    log: "pos_ 100 + num_prompt_tokens 40 >= max_context_len 128, Max seq length exceeded - please increase max seq len value in your export script"
  - times: 14
    platform: Android 14
    title: "{$model fails with status 0x12|Exception in forward() with $model}"
    log: "java.lang.Exception: Execution of method forward failed with status 0x12"
  - times: 4
    lately: 6
    title: "{Second call to $model fails with XNNPACK|$model fails when two threads call it}"
    log: "E 00:00:00.21 executorch:XNNExecutor.cpp:193] XNN Runtime invoke failed with code: xnn_status_invalid_state"
  - times: 7
    title: "Mapping $model into memory fails"
    log: "E 00:00:01.20 executorch:mmap_data_loader.cpp:200] Failed to map /models/net.pte: mmap(..., size={40960000|2147483648}, ..., fd=3, offset=0x0)"
  - times: 5
    title: "$model does not run on an older board"
    log: "E 00:00:01.20 executorch:XNNCompiler.cpp:2100] XNN Runtime creation failed with code: xnn_status_unsupported_hardware"
  - times: 3
    title: "Stepping through $model fails"
    log: "E 00:00:01.20 executorch:method.cpp:1590] Cannot execute until method has been initialized."
  - times: 2
    title: "Quantizing $model raises KeyError"
    log: "KeyError: 'observer_for_second_output'"
  - times: 38
    title: "{Is there an example for $model?|$model is slower than I expected|How do I profile $model?|Which backend suits $model best?}"
tvm:
  - times: 12
    title: "{The tutorial's schedule fails for $model|An old script for $model no longer runs}"
    log: "AttributeError: module 'tvm.te' has no attribute 'create_schedule'"
  - times: 8
    title: "Cannot import $model from ONNX"
    log: "tvm.error.OpNotImplemented: The following operators are not supported for frontend ONNX: {GridSample|GridSample|Col2Im|DFT}"
  - times: 3
    title: "Compiling $model stops at a check"
    log: "tvm.error.InternalError: Check failed: (loop_extent.defined()) is false: the loop has no extent"
  - times: 9
    title: "{How do I tune $model?|$model is slower after compiling}"
