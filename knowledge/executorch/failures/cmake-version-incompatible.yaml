id: cmake-version-incompatible
title: CMake is too old or too new
kind: usage
area: build
drilled: true

patterns:
  - match: 'Compatibility with CMake < 3\.5 has been removed'
    facts: {age: new, shown_by: cmake}
  - match: 'CMake (?P<needed>\d\.\d+)[\d.]* or higher is required(?:\. You are running version (?P<found>\d[\d.]*\d))?'
    when: found or line is not matching "required (?:for|to|by) "
    facts: {age: old, shown_by: cmake}
  - match: 'Unknown CMake command "cmake_path"|Unrecognized "version" field|"cmakeMinimumRequired" version too new|Unknown argument --(?:preset|workflow)|Policy "CMP\d+" is not known to this version'
    facts: {age: old, shown_by: cmake}
  - match: '(?i)\bcmake v?4(?:\.[\dx]+)* (?:breaks|broke|is (?:not supported|incompatible))|(?:fails?|failed|failure|broken|incompatible|not (?:build|work)) (?:with|on|under) cmake (?:>=\s?)?v?4\b'
    facts: {age: new}
  - match: 'Policy (?P<policy>CMP\d+) may not be set to OLD behavior'
    facts: {age: new, shown_by: cmake}
  - match: '(?i)\bcmake(?: version)?(?: \(?[\d.]+\)?)? is too old'
    facts: {age: old}

basis:
  # Whoever says in their own words that a version fails has found the cause already.
  certain: shown_by

cause: |
  {% if age == "new" %}
  CMake 4 refuses some of ExecuTorch's third-party projects, which declare a very old minimum version.
  {% elif age == "old" %}
  This CMake is older than the build needs.
  {% if needed %}It needs {{ needed }}{% if found %} and found {{ found }}{% endif %}.{% endif %}
  {% else %}
  This CMake version cannot build ExecuTorch.
  {% endif %}

steps:
  - when: age == "new" and not policy
    do: |
      Let CMake 4 accept them, and build again:

      ```sh
      {% if report.os == "windows" %}
      $env:CMAKE_POLICY_VERSION_MINIMUM = "3.5"
      {% else %}
      export CMAKE_POLICY_VERSION_MINIMUM=3.5
      {% endif %}
      ```
  - do: |
      Install a CMake that suits every release, then delete the build folder and build again from a new shell:

      ```sh
      pip install "cmake>={{ needed if needed and needed is since "3.30" and needed is before "4" else "3.29" }},<4"
      ```
      {% if report.setting == "android-app" %}

      Gradle uses the SDK's own CMake, so name the new one with `cmake.dir` in `local.properties`.
      {% endif %}

sources:
  - https://github.com/pytorch/executorch/blob/v1.4.1/pyproject.toml
  - https://github.com/pytorch/executorch/blob/v1.4.1/.wiki/troubleshooting/build-failures.md

examples:
  match:
    - text: "CMake Error at third-party/gflags/CMakeLists.txt:73 (cmake_minimum_required):\n  Compatibility with CMake < 3.5 has been removed from CMake."
      basis: certain
      says: ["CMake 4"]
    - text: "  CMake 3.29 or higher is required.  You are running version 3.22.1"
      facts: {needed: "3.29", found: "3.22.1"}
    - text: 'CMake Error: Could not read presets from /src/executorch: Unrecognized "version" field'
    - text: "The build fails with CMake 4.0"
      basis: likely
    - text: "Policy CMP0054 may not be set to OLD behavior because this version of CMake no longer supports it."
    - text: 'Could not read presets from /src/executorch: "cmakeMinimumRequired" version too new'
    - "It says that cmake 3.16 is too old"
    - text: "Android Studio stops with:\n  CMake 3.29 or higher is required.  You are running version 3.22.1"
      says: ["cmake.dir"]
    - text: "```\n$ export CMAKE_POLICY_VERSION_MINIMUM=3.5\n$ ./install_executorch.sh\n  Compatibility with CMake < 3.5 has been removed from CMake.\n```"
      says: ["pip install"]
      never: ["Let CMake 4"]
  no_match:
    - "CMake Deprecation Warning:\n  Compatibility with CMake < 3.5 will be removed from a future version of CMake."
    - "CMake version: version 4.0.1"
    - "CMake 3.24 or higher is required for the link features that I plan to use."
    - "CMake Error: Could not read presets from /src/executorch: File version must be 3 or higher for condition support"
