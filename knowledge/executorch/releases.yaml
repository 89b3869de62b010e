# How `edgetriage knowledge index` reads a clone. The keys are described in docs/release-index.md.
repository: https://github.com/pytorch/executorch
sources: '\.(cpp|cc|c|cu|cuh|h|hpp|mm|m|py|cmake)$|(^|/)CMakeLists\.txt$'
skip: '(^|/)(third[-_]party|tests?|__tests__|testing_util|\.github|docs)/|_test\.\w+$|(^|/)test_[^/]*$|tensor_(parser|util)_aten\.cpp$|^(\.ci|\.claude|data|share|lib)/'
core_paths:
  - runtime/
  - extension/module/
  - extension/data_loader/
  - extension/pybindings/
  - extension/android/
example_paths:
  - examples/
  - extension/benchmark/
  - zephyr/samples/
  - backends/cadence/executor_runner.cpp
  - backends/cadence/cadence_runner/
log_tags: [ExecuTorch, ETLOG]

printers:
  ET_LOG: {message: 1}
  ET_CHECK: &assertion {bare: "In function %s(), assert failed: {condition}"}
  ET_DCHECK: *assertion
  ET_CHECK_MSG: &explained_assertion {message: 1, bare: "In function %s(), assert failed ({condition}):"}
  ET_DCHECK_MSG: *explained_assertion
  ET_ASSERT_UNREACHABLE_MSG: {message: 0}
  ET_CHECK_OR_RETURN_ERROR: {message: 2}
  ET_CHECK_OK_OR_RETURN_ERROR: {message: 1}
  ET_CHECK_TK_OK_OR_RETURN_ERROR: {message: 1}
  ET_CHECK_OR_LOG_ERROR: {message: 1}
  ET_UNWRAP: {message: 1}
  ET_CHECK_OR_RETURN_FALSE: &explained_check {message: 1, bare: "Check failed ({condition}):"}
  ET_LOG_MSG_AND_RETURN_IF_FALSE: *explained_check
  ET_LOG_AND_RETURN_IF_FALSE: {bare: "Check failed ({condition}):"}
  ET_KERNEL_CHECK: {condition: 1, bare: "Check failed ({condition}):"}
  ET_KERNEL_CHECK_MSG: {message: 4, condition: 1, bare: "Check failed ({condition}):"}
  # Python and Java bindings
  THROW_IF_ERROR: {message: 1}
  THROW_INDEX_IF_ERROR: {message: 1}
  THROW_IF_FALSE: {message: 1}
  THROW_JS_ERROR: {message: 1}
  runtime_error: {message: 0}
  invalid_argument: {message: 0}
  throwNewJavaException: {message: 1}
  throwExecutorchException: {message: 1}
  # Backends
  VK_CHECK_COND: {message: 1, joins: true, bare: "({condition}) is false!"}
  VK_CHECK: {bare: "{condition} returned"}
  VK_THROW: {message: 0, joins: true}
  QNN_EXECUTORCH_LOG_ERROR: {message: 0}
  QNN_EXECUTORCH_LOG_WARN: {message: 0}
  QNN_EXECUTORCH_LOG_INFO: {message: 0}
  ETCoreMLLogError: {message: 1}
  ETCoreMLLogInfo: {message: 0}
  ETCoreMLLogErrorAndSetNSError: {message: 2}
  ETCoreMLLogUnderlyingErrorAndSetNSError: {message: 3}
  ENN_LOG_ERROR: {message: 0}
  ENN_LOG_WARN: {message: 0}

# Besides `raise` and `assert`.
python_printers: [error, critical, exception, warning, warn, internal_assert, check_or_raise, report_reject, why]

wheel:
  name: executorch
  roots: [executorch/include/executorch/, executorch/]
  commit_file: version.py

statuses: {path: runtime/core/error.h, enum: Error}

kernels:
  default_namespace: aten
  registrations:
    - 'EXECUTORCH_LIBRARY\(\s*(\w+),\s*"([\w.]+)"'
    - '\b(?:Kernel|Operator)\(\s*"(\w+)::([\w.]+)"'
  libraries:
    - {name: prim, paths: '^kernels/prim_ops/', compiled: '^lib/libexecutorch\.'}
    - {name: portable, paths: '^kernels/portable/'}
    - {name: optimized, paths: '^kernels/optimized/'}
    - {name: quantized, paths: '^kernels/quantized/'}
    - {name: llm, paths: '^(extension/llm|examples/models/llama2?)/custom_ops/', compiled: '^extension/llm/custom_ops/'}
    - {name: cortex-m, paths: '^backends/cortex_m/', namespaces: [cortex_m]}
    - {name: cadence, paths: '^(backends|examples)/(cadence|xtensa)/', namespaces: [cadence, xtensa]}
    # These kernels need all of PyTorch, so no app can link them.
    - {name: aten-mode, paths: '^kernels/aten/', namespaces: []}
