title: TVM
repository: https://github.com/apache/tvm
docs: ['docs/install/*.rst', 'docs/errors.rst', 'docs/faq.rst', 'docs/get_started/*.rst', 'docs/how_to/*.rst', 'docs/arch/*.rst', 'docs/deep_dive/*.rst', 'apps/*/README.md', 'web/README.md']

mentions:
  - '(?i)(?:\b|_|lib)tvm|dmlc::|\b(?:relax|relay|topi)\.(?:frontend|build|transform|nn)\b'

requests:
  - '(?im)^(?:#+[ ]*)?(?:\[(?:feature(?:[ ]request)?|rfc|tracking[ ]issue|vote)\]|feature[ ]request(?:[ ]*[:-]|[ ]*$))'

discussions:
  - '(?im)^[^\w\n]*(?:rfc\b|tracking[ ]issue|vote[\]:])'

analyses:
  - '(?im)^(?:#+[ ]*)?(?:(?:root[ -])?cause(?:[ ]analysis)?|analysis|(?:(?:proposed|suggested|possible|candidate|the)[ ])?(?:patch|fix))(?:[ ]*$|:)'
  - '(?i)\b(?:an?|my|our) (?:\w+ )?(?:patch|PR|pull request)\b|\bbisect'
  - '(?m)^(?:diff --git|---|\+\+\+) [ab]/(?:src|include|python/tvm|cmake)/'
  - 'github\.com/apache/tvm/(?:blob/\S+\.(?:py|cc|h|cmake|txt)#L\d|pull/\d)|ci\.tlcpack\.ai'
  - '`(?:src|include/tvm|python/tvm)/[\w/]+\.(?:py|cc|h)[`:]'

owners:
  export:
    - {value: project, match: '(?:python3?|pytest) (?:-\S+ )*\S*\b(?:tests/python|gallery|docs|apps)/'}
    - {value: reporter, match: '\b(?:(?:tvm|relax|relay|tir)\.(?:build|compile)|from_(?:onnx|pytorch|exported_program|fx|tflite|keras|tensorflow))\('}
  project_frames:
    - '(?:^|/)(?:tests/python|gallery|docs/(?:how_to|get_started|deep_dive))/|tvm/apps/'
    # The docs offer each tutorial as a file to download.
    - '(?:^|/)(?:quick_start|ir_module|e2e_opt_model|customize_opt|optimize_llm|cross_compilation_and_rpc|(?:relax|tir)_(?:creation|transformation)|relay_quick_start|tensor_expr_get_started|tune_(?:relay|network|conv2d)_\w+|deploy_model_on_\w+)\.py$'
  tool_frames: ['(?:python|-packages|\.egg)/(?:tvm|tvm_ffi|torch|onnx|numpy)/|^tvm/|\.(?:cc|cpp|h|pxi)$']

symptoms:
  wrong-output:
    - '(?i)\b(?:wrong|incorrect|inconsistent|different) (?:\w+ ){0,2}(?:outputs?|results?|values)\b|\b(?:outputs?|results?|graphs|models) (?:\S+ ){0,6}(?:differs?|disagree|mismatch)\b|Not equal to tolerance'

log_prefixes:
  # [10:11:12] /src/tvm/codegen.cc:27:
  - match: '\[\d\d:\d\d:\d\d(?:[.,]\d+)?\][ ](?:(?:\S*[/\\])?(?P<file>[\w.+-]+\.(?:cpp|cc|cu|c|hpp|h|mm|m|py)):(?P<file_line>\d{1,6}):)?'

calls: {}

needs:
  export: ['(?m)^[ >]*(?:import[ ]\w|from[ ][\w.]+[ ]import[ ]|python3?[ ]\S)|\bexport\w*\(']

reruns: tvm

harmless:
  - 'is not valid in `?-mtriple=arm64-apple-macos'
  - 'Cannot find config for target=|One or more operators have not been tuned'
  - 'runtime (?:is )?not enabled, return a source module'

forms:
  bug: ['(?m)^[^\w\n]*(?:Actual behavior|Branch/PR Failing)[ ]*$']
  feature: ['(?m)^[^\w\n]*This issue is to track progress for']
  docs: ['(?m)^[^\w\n]*Documentation Title & Type[ ]*$']

# Only the labels that TVM's issue forms name are given. A repository can add the others.
areas:
  documentation: {labels: ['type: doc'], weight: 1.5, types: [docs]}
  ci: {labels: ['type:ci'], weight: 1.5, title_words: ['ci problem|jenkins']}
  flaky-test: {labels: ['test: flaky'], weight: 1.8, title_words: [flaky]}
  onnx: {weight: 1.4, paths: [frontend/onnx], names: ['\bfrom_onnx\b'], words: [onnx]}
  pytorch: {weight: 1.4, paths: [frontend/torch, frontend/pytorch], names: ['\bfrom_(?:exported_program|fx|pytorch)\b'], title_words: ['(?:py)?torch']}
  tflite: {weight: 1.4, paths: [frontend/tflite], names: ['\bfrom_tflite\b'], words: [tflite]}
  tuning: {weight: 1.3, paths: [meta_schedule, auto_scheduler, autotvm], words: ['meta_?schedule|autotvm|ansor'], title_words: ['tun(?:e|er|ing)']}
  cuda: {weight: 1.2, paths: [runtime/cuda], names: ['\bCUDA_ERROR_\w+|\bnvcc\b'], title_words: [cuda]}
  opencl: {weight: 1.2, paths: [runtime/opencl], names: ['\bCL_[A-Z_]+'], words: ['opencl|adreno']}
  vulkan: {weight: 1.2, paths: [runtime/vulkan, target/spirv], words: ['vulkan|spir-?v']}
  metal: {weight: 1.2, paths: [runtime/metal], title_words: [metal]}
  llvm: {paths: [target/llvm], title_words: [llvm]}
  relax: {weight: 0.8, paths: [src/relax, relax/transform], title_words: [relax]}
  tir: {weight: 0.8, paths: [src/tir, src/tirx, src/s_tir], title_words: ['(?:s_|tensor)?t?irx?|tvmscript']}
  build:
    words: ['cmake|pip install|wheels?']
    title_words: ['install\w*|from source']
    error_kinds: [build]
    failure_areas: [build, install]

environment:
  platform:
    - {value: android, match: '(?i)\bandroid|\blogcat\b|/data/app/'}
    - {value: ios, match: '(?i)\b(?:iphone|ipad|ios)\b'}
    - &macos {value: macos, match: '(?i)\bmac ?os\b|\bmacbook|apple silicon|libtvm\w*\.dylib'}
    - &windows {value: windows, match: '\bWindows\b|\b[A-Z]:\\\w'}
    - &linux {value: linux, match: '(?i)\b(?:ubuntu|debian|centos|linux)\b|/home/(?:user|runner)/'}
  os: [*macos, *windows, *linux]
  backend:
    # The target that the script names comes before a mention, which may be a list of build options.
    - {value: cuda, match: '[Tt]arget(?: ?= ?|\()["'']cuda\b'}
    - {value: opencl, match: '[Tt]arget(?: ?= ?|\()["'']opencl\b'}
    - {value: vulkan, match: '[Tt]arget(?: ?= ?|\()["'']vulkan\b'}
    - {value: metal, match: '[Tt]arget(?: ?= ?|\()["'']metal\b'}
    - {value: rocm, match: '[Tt]arget(?: ?= ?|\()["'']rocm\b'}
    - {value: opencl, match: '(?i)\bopencl'}
    - {value: vulkan, match: '(?i)\bvulkan'}
    - {value: metal, match: '(?i)\bmetal\b'}
    - {value: rocm, match: '(?i)\brocm\b'}
    - {value: cuda, match: '(?i)\bcuda\b'}
  version:
    - '(?i)\btvm(?:[ ]version|\.__version__)?(?:[ ]*[:=]+[ ]*|[ -]+)[`''"]?v?(?P<value>0\.\d+(?:\.\d+)?(?:\.?dev\d+)?)'
    - 'tvm\.__version__\)? [''"]?(?P<value>0\.\d+(?:\.\d+)?(?:\.?dev\d+)?)'
    # The first thing under the issue form's heading.
    - '(?m)^#*[ ]?Environment v?(?P<value>0\.\d+(?:\.\d+)?(?:\.?dev\d+)?)'
  install:
    - {value: source, match: 'config\.cmake|\bcmake \S*\.|(?i:\b(?:built|build|building|compiled|installed) (?:\w+ )?from source)'}
    - {value: pip, match: 'pip3? install (?:\S+[ ])*"?(?:apache-tvm|tlcpack|mlc-ai)(?:[^-\w]|-nightly|-c[pu]|$)|(?i:\b(?:pypi|pip) wheel|\bfrom (?:pip|pypi)\b)'}
  python:
    - '[/\\]python(?P<value>[23]\.\d+)[/\\]'
