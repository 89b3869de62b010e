id: no-wheel-for-platform
title: There is no wheel for this platform
kind: limitation
area: build
outranks: [nightly-wheel-gone, missing-python-dependency]
# pip says the same when it cannot reach the index.
unless: ['after connection broken by|Could not fetch URL|ssl module in Python is not available']

patterns:
  # 2.2.2 is the last torch that was built for Intel Macs.
  - match: 'satisfies the requirement (?P<requirement>torch[=<>~][\w.,=<>+]*) .*\b2\.2\.2\)'
    facts: {machine: intel-mac}
  - match: 'satisfies the requirement (?P<requirement>torchvision[=<>~][\w.,=<>+]*) .*\b0\.17\.2\)'
    facts: {machine: intel-mac}
  - match: '(?:satisfies the requirement|No matching distribution found for) (?P<requirement>torch[=>]=2\.(?:[3-9]|\d\d)[\w.+]*)'
    with: ['OS: macOS [\d.]+ \(x86_64\)|(?i:\bintel(?:-based)? mac)']
    facts: {machine: intel-mac}
  - match: 'wheels are no longer available for Intel-based macOS'
    facts: {machine: intel-mac}
  - 'satisfies the requirement (?P<requirement>(?:executorch|torch)(?:[=<>~][\w.,=<>+]*)?) (?:\(from [\w-]+\) )?\(from versions: none\)'
  - match: '(?:satisfies the requirement|No matching distribution found for) (?P<requirement>executorch(?:[=<>~][\w.,=<>+]*)?)(?:[^\w-]|$)'
    when: requirement is not matching "dev"
  - '\b(?P<requirement>executorch|torch)\b.*(?:wheel for the current platform|no wheels with a matching platform tag|is not a supported wheel on this platform)'
  # Where no wheel fits, pip used to fall back to these early uploads.
  - match: 'No module named [`''"]?executorch\b'
    with: ['executorch-0\.1\.[02]-py3-none-any|executorch(?:-|==|[ ]+)0\.1\.2\b']
    facts: {fell_back: "yes"}
  - match: '(?i)\bno (?:(?:pre-?built|pip|executorch|pypi|python) )*(?:wheels?|pip packages?) (?:(?:is|are|available) )*(?:for|on) (?:linux[-\s])?(?:windows|aarch64|arm64|armv7|intel mac|raspberry|macos x86)'
  - '(?i)\b(?:only (?:has|ships|publishes|provides) (?:\w+ )?wheels for|wheels (?:are )?(?:only (?:available|published|built|exist)|(?:available|published|built|exist) only) for) (?:linux|mac|x86)'
  - '(?i)\b(?:no|missing) (?:linux[-\s])?(?:windows|aarch64|arm64|armv7|intel mac) (?:wheels?|pip packages?)\b'

clues:
  intel: ['(?i)\bintel\b(?:-based)? (?:\w+ )?(?:mac|chip|cpu|processor)|mac\w* with an intel|Intel\(R\) Core|\bi[3579]\b']
  apple_silicon: ['\bM[1-5]\b|(?i:apple silicon)']
  arm_linux: ['(?i)aarch64|raspberry|jetson']
  termux: ['(?i)\btermux\b']

let:
  x86_mac: machine == "intel-mac" or (intel and report.os == "macos" and not apple_silicon)
  usual_python: report.python is since "3.10" and report.python is before "3.13"
  late_platform: arm_linux or report.os == "windows"

basis:
  # The project may have left a wheel out. A list of versions that ends at 2.2.2 has one cause, and
  # so has a platform that the early releases had no wheel for.
  certain: >-
    fell_back or (machine and not (intel and apple_silicon)) or (requirement is matching
    "^executorch" and x86_mac) or (requirement is matching "^executorch(==0|$)" and late_platform
    and not termux and report.version is not since "1.0.0")

cause: |
  {% if x86_mac and not machine %}
  ExecuTorch has no wheels for Intel Macs, and nor has the torch that it needs.
  {% elif machine == "intel-mac" %}
  This looks like an x86_64 Python on macOS, for which torch has had no wheels since 2.2.2.
  {% else %}
  pip found no wheel that fits this system and Python.
  {% endif %}
  {% if fell_back %}So it installed an early upload, which lacks the modules.{% elif requirement %}It was looking for {{ requirement }}.{% endif %}

steps:
  - when: machine == "intel-mac" and not intel
    do: |
      {% if apple_silicon %}This{% else %}On Apple silicon, that means that this{% endif %} Python runs under Rosetta. Make a native environment, in which the last line prints `arm64`:

      ```sh
      CONDA_SUBDIR=osx-arm64 conda create -yn executorch python=3.11
      conda activate executorch
      python -c "import platform; print(platform.machine())"
      ```
  - when: x86_mac and not apple_silicon
    last: true
    do: On an Intel Mac, export in a Linux container. Or build torch from source, and then run `./install_executorch.sh --use-pt-pinned-commit --minimal` (0.7 or later).
  - when: not machine and not termux and late_platform
    do: Wheels for {% if arm_linux %}Linux aarch64{% else %}Windows x86_64{% endif %} exist from ExecuTorch 1.0 on. Install such a release with a current pip and a 64-bit Python, best 3.11 or 3.12.
  - when: not (machine or termux or late_platform or usual_python) and report.python
    do: Python {{ report.python }} is probably outside the range that this release has wheels for. Install ExecuTorch in a new environment with Python 3.11 or 3.12.
  - when: not (machine or termux or late_platform) and (usual_python or not report.python)
    do: |
      {% if usual_python %}
      See which Python and platform pip runs on:
      {% else %}
      See which Python this is. A version that is too old or too new is the usual reason, and an environment with Python 3.11 or 3.12 mends that:
      {% endif %}

      ```sh
      python3 -c "import sys, sysconfig; print(sys.version, sysconfig.get_platform())"
      ```

      Wheels exist for Linux x86_64 and Apple silicon, and from 1.0 on for Linux aarch64 and Windows x86_64.
  - when: not machine
    do: Export on another computer, since the device needs only the `.pte` and the C++ runtime. {% if report.install not in ["source", "editable"] %}Or build from source, with a checkout's install script.{% endif %}

sources:
  - https://github.com/pytorch/executorch/blob/v1.4.1/docs/source/getting-started.md
  - https://github.com/pytorch/executorch/blob/v1.4.1/docs/source/using-executorch-building-from-source.md

examples:
  match:
    - text: "ERROR: Could not find a version that satisfies the requirement torch==2.9.0 (from versions: 2.2.0, 2.2.1, 2.2.2)"
      basis: certain
      says: ["torch==2.9.0", "Rosetta"]
    - text: "ERROR: No matching distribution found for executorch==0.6.0"
      basis: likely
    - text: "error: Distribution `executorch==0.7.0` can't be installed because it doesn't have a source distribution or wheel for the current platform"
    - text: "There are no prebuilt wheels for Windows"
    - text: "ERROR: No matching distribution found for torch==2.7.0.dev20250131\nOS: macOS 14.2 (x86_64)"
      says: [Rosetta]
    - text: "Wheels are only published for x86_64, and my board is a Jetson"
    - text: "There is no aarch64 wheel"
      basis: likely
    - "ERROR: Could not find a version that satisfies the requirement torchvision==0.22.0 (from versions: 0.17.1, 0.17.2)"
    - text: "My Intel Mac prints:\nERROR: Prebuilt PyTorch wheels are no longer available for Intel-based macOS."
      never: [Rosetta]
    - "ERROR: Could not find a version that satisfies the requirement executorch (from versions: none)"
    - text: "macOS 14 on an Intel Mac\nERROR: No matching distribution found for executorch"
      says: [no wheels for Intel Macs, Linux container]
      never: [too old]
    - text: "Python 3.12.3\nERROR: No matching distribution found for executorch==1.2.0"
      basis: likely
      never: ["too old"]
    - text: "```\nSuccessfully installed executorch-0.1.2\n$ python export.py\nModuleNotFoundError: No module named 'executorch.exir'\n```"
      basis: certain
      says: ["early upload"]
    - text: "```\nPython 3.13.0\nSuccessfully installed executorch-0.1.2\nModuleNotFoundError: No module named 'executorch.exir'\n```"
      says: [3.11 or 3.12]
      never: [sysconfig]
    - text: "On my M2:\nERROR: Could not find a version that satisfies the requirement torch==2.9.0 (from versions: 2.2.1, 2.2.2)"
      basis: certain
      says: [This Python runs under Rosetta]
  no_match:
    - "ERROR: No matching distribution found for executorch-tools"
    - "ERROR: Could not find a version that satisfies the requirement torch==2.5.0.dev20240716 (from versions: 2.2.2, 2.3.0, 2.6.0.dev20241101)"
    - "WARNING: Retrying after connection broken by 'ProxyError'\nERROR: No matching distribution found for executorch"
