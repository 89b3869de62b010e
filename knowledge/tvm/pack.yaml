title: TVM

mentions:
  - '(?i)(?:\b|_|lib)tvm|dmlc::|\b(?:relax|relay|topi)\.(?:frontend|build|transform|nn)\b'

requests:
  - '(?im)^(?:#+[ ]*)?(?:\[(?:feature(?:[ ]request)?|rfc|tracking[ ]issue|vote|docs?)\]|feature[ ]request(?:[ ]*[:-]|[ ]*$))'

environment:
  platform:
    - {value: android, match: '(?i)\bandroid|\blogcat\b|/data/app/'}
    - {value: ios, match: '(?i)\b(?:iphone|ipad|ios)\b'}
    - &macos {value: macos, match: '(?i)\bmac ?os\b|\bmacbook|apple silicon|libtvm\w*\.dylib'}
    - &windows {value: windows, match: '\bWindows\b|\b[A-Z]:\\\w'}
    - &linux {value: linux, match: '(?i)\b(?:ubuntu|debian|centos|linux)\b|/home/user/'}
  os: [*macos, *windows, *linux]
  backend:
    - {value: opencl, match: '(?i)opencl'}
    - {value: vulkan, match: '(?i)vulkan'}
    - {value: metal, match: '(?i)\bmetal\b'}
    - {value: rocm, match: '(?i)\brocm\b'}
    - {value: cuda, match: '(?i)\bcuda\b'}
  version:
    - '(?i)\btvm(?:[ ]version)?(?:[ ]*[:=]+[ ]*|[ -]+)v?(?P<value>0\.\d+(?:\.\d+)?(?:\.?dev\d+)?)'
  python:
    - '[/\\]python(?P<value>[23]\.\d+)[/\\]'
