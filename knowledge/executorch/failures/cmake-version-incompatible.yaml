id: cmake-version-incompatible
title: CMake is too old or too new
kind: usage
area: build
patterns:
  - match: 'Compatibility with CMake < 3\.5 has been removed'
    facts: {age: new}
  - match: 'CMake (?P<needed>\d\.\d+)[\d.]* or higher is required(?:\. You are running version (?P<found>\d[\d.]*\d))?'
    when: found or line is not matching "required (?:for|to|by) "
    facts: {age: old}
  - match: 'Unknown CMake command "cmake_path"|Unrecognized "version" field|File version must be \d+ or higher|"cmakeMinimumRequired" version too new|Unknown argument --(?:preset|workflow)|Policy "CMP\d+" is not known to this version'
    facts: {age: old}
  - match: '(?i)\bcmake v?4(?:\.[\dx]+)* (?:breaks|broke|is (?:not supported|incompatible))|(?:fails?|failed|failure|broken|incompatible|not (?:build|work)) (?:with|on|under) cmake (?:>=\s?)?v?4\b'
    facts: {age: new}
  - match: 'Policy CMP\d+ may not be set to OLD behavior'
    facts: {age: new}
  - match: '(?i)\bcmake(?: version)?(?: \(?[\d.]+\)?)? is too old'
    facts: {age: old}
cause: |
  {% if age == "new" %}
  CMake 4 refuses some of ExecuTorch's third-party projects, which declare a very old minimum version.
  {% elif age == "old" %}
  This CMake is older than the build needs.
  {% if needed %}It needs {{ needed }}{% if found %} and found {{ found }}{% endif %}.{% endif %}
  {% else %}
  This CMake version cannot build ExecuTorch.
  {% endif %}
fix: |
  install one that suits every release, then delete `cmake-out` and `pip-out` and build again:

  ```sh
  pip install "cmake>=3.29,<4"
  cmake --version
  ```

  If that still shows the other version, open a new shell in the environment. {% if age == "new" %}To stay on CMake 4, try setting the environment variable `CMAKE_POLICY_VERSION_MINIMUM=3.5`.{% elif report.platform == "android" %}Gradle uses the SDK's own CMake unless `cmake.dir` in `local.properties` names another.{% endif %}
sources:
  - https://github.com/pytorch/executorch/blob/v1.4.1/pyproject.toml
  - https://github.com/pytorch/executorch/blob/v1.4.1/.wiki/troubleshooting/build-failures.md
examples:
  match:
    - text: "CMake Error at third-party/gflags/CMakeLists.txt:73 (cmake_minimum_required):\n  Compatibility with CMake < 3.5 has been removed from CMake."
      says: ["CMake 4"]
    - text: "  CMake 3.29 or higher is required.  You are running version 3.22.1"
      facts: {needed: "3.29", found: "3.22.1"}
    - text: 'CMake Error: Could not read presets from /src/executorch: Unrecognized "version" field'
    - text: "The build fails with CMake 4.0"
    - text: "Policy CMP0054 may not be set to OLD behavior because this version of CMake no longer supports it."
    - text: 'Could not read presets from /src/executorch: "cmakeMinimumRequired" version too new'
  no_match:
    - "CMake Deprecation Warning:\n  Compatibility with CMake < 3.5 will be removed from a future version of CMake."
    - "CMake version: version 4.0.1"
    - "CMake 3.24 or higher is required for the link features that I plan to use."
