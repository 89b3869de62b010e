title: TVM

mentions:
  - '(?i)(?:\b|_|lib)tvm|dmlc::|\b(?:relax|relay|topi)\.(?:frontend|build|transform|nn)\b'

requests:
  - '(?im)^(?:#+[ ]*)?(?:\[(?:feature(?:[ ]request)?|rfc|tracking[ ]issue|vote)\]|feature[ ]request(?:[ ]*[:-]|[ ]*$))'

discussions:
  - '(?im)^[^\w\n]*(?:rfc\b|(?:tracking|tracker|roadmap|vote)(?:[ ]issue|[\]:]))'

log_prefixes:
  # [10:11:12] /src/tvm/codegen.cc:27:
  - match: '\[\d\d:\d\d:\d\d(?:[.,]\d+)?\][ ](?:(?:\S*[/\\])?(?P<file>[\w.+-]+\.(?:cpp|cc|cu|c|hpp|h|mm|m|py)):(?P<file_line>\d{1,6}):)?'

calls: {}

needs:
  export: ['(?m)^[ >]*(?:import[ ]\w|from[ ][\w.]+[ ]import[ ]|python3?[ ]\S)|\bexport\w*\(']

reruns: false

harmless:
  - 'is not valid in `?-mtriple=arm64-apple-macos'
  - 'Cannot find config for target=|One or more operators have not been tuned'
  - 'runtime (?:is )?not enabled, return a source module'

environment:
  platform:
    - {value: android, match: '(?i)\bandroid|\blogcat\b|/data/app/'}
    - {value: ios, match: '(?i)\b(?:iphone|ipad|ios)\b'}
    - &macos {value: macos, match: '(?i)\bmac ?os\b|\bmacbook|apple silicon|libtvm\w*\.dylib'}
    - &windows {value: windows, match: '\bWindows\b|\b[A-Z]:\\\w'}
    - &linux {value: linux, match: '(?i)\b(?:ubuntu|debian|centos|linux)\b|/home/user/'}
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
  python:
    - '[/\\]python(?P<value>[23]\.\d+)[/\\]'
