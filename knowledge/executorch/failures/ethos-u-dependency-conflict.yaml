id: ethos-u-dependency-conflict
title: Arm's tools pin Python packages that clash with ExecuTorch's
kind: usage
area: backend

# The pins are the project's and Arm's, and pip also prints these lines when all is well.
basis: likely

patterns:
  # NumPy first: that clash breaks imports, while the others are mostly noise.
  - '(?P<package>tosa[-_]tools[\w-]*|ethos[-_]u[-_]vela) \S+ requires (?P<requirement>numpy[<>=!~][<>=!~,\w.]*\w), but you have (?P<installed>numpy[ ][\w.]*\w)'
  - match: '(?P<package>tosa[-_](?:tools|serial|ref)[\w-]*|ethos[-_]u[-_]vela) \S+ (?:requires|has requirement) (?P<requirement>[\w-]+[<>=!~][<>=!~,\w.]*\w)[^,\n]*, but you(?:''ll)? have (?P<installed>[\w-]+[ ][\w.]*\w)'
    unless: ['CMake Error|command not found|undefined reference|curl: \(\d|patch does not apply|assert failed|(?:Runtime|Assertion)Error']
  - match: '(?P<package>tosa[-_]tools[\w-]*|ethos[-_]u[-_]vela)(?: |==)\S+ depends on (?P<requirement>(?:numpy|flatbuffers|ml.dtypes)[<>=!~][<>=!~,\w.]*\w)'
    with: ['conflict|ResolutionImpossible|unsatisfiable']
  - match: 'executorch \S+ requires (?P<requirement>(?:numpy|flatbuffers)[<>=!~][<>=!~,\w.]*\w).*but you have (?P<installed>[\w-]+[ ][\w.]*\w)'
    with: ['\btosa[-_]|ethos[-_]u[-_]vela|arm/setup\.sh']
    facts: {package: executorch}
  - match: 'numpy\.dtype size changed|compiled using NumPy 1\.x cannot be run|numpy\.core\.multiarray failed to import'
    with: ['site-packages/(?:ethosu|tosa\w*|serializer)/']
  - match: '(?i)(?:dependency|version) conflicts? (?:between|with|in) .*\b(?:vela|tosa[-_]tools|arm/setup\.sh)'

cause: |
  Arm's TOSA and Vela tools pin Python packages at versions that clash with each other or with ExecuTorch.
  {% if requirement %}{{ package }} wants {{ requirement }}{% if installed %}, and {{ installed }} is installed{% endif %}.{% endif %}

steps:
  - when: requirement is matching "^flatbuffers"
    do: Go on with the next step of the guide. pip's complaint about `flatbuffers` alone is known, and the backend works despite it.
  - when: report.version is not since "1.0.0"
    do: Move to release 1.0 or later, whose setup script installs those tools without their pins. In a new virtual environment, run that release's install script, and then its Arm setup script.
  - do: From 1.3 on, `pip install "executorch[ethos_u]"` in a new virtual environment installs matching export tools, with no checkout.
    folded: true

sources:
  - https://github.com/pytorch/executorch/blob/v1.0.1/examples/arm/setup.sh
  - https://github.com/pytorch/executorch/blob/v1.4.1/pyproject.toml
  - https://github.com/pytorch/executorch/blob/main/.wiki/backends/arm/known-issues.md

examples:
  match:
    - text: "ethos-u-vela 4.2.0 requires flatbuffers==24.3.25, but you have flatbuffers 23.5.26 which is incompatible."
      facts: {package: ethos-u-vela, requirement: flatbuffers==24.3.25}
    - "The conflict is caused by:\n    tosa-tools 0.80.1 depends on numpy<2"
    - "./examples/arm/setup.sh\nexecutorch 0.6.0 requires numpy>=2.0.0, but you have numpy 1.26.4 which is incompatible."
    - text: "tosa-tools 0.80.2 requires numpy<2, but you have numpy 2.1.3 which is incompatible."
      never: [works despite]
    - |
      File "/env/lib/python3.10/site-packages/ethosu/vela/compiler_driver.py", line 21, in <module>
      ImportError: numpy.core.multiarray failed to import
    - "There is a dependency conflict between torch and vela"
    - text: "With executorch 1.2.0:\ntosa-tools 0.80.2 requires numpy<2, but you have numpy 2.1.3 which is incompatible."
      says: ["executorch[ethos_u]"]
      never: [Move to release]
  no_match:
    - "Successfully installed ethos-u-vela-4.3.0 flatbuffers-24.3.25"
    - "numba 0.59.0 requires numpy<1.27, but you have numpy 2.1.0 which is incompatible."
    - |
      ethos-u-vela 4.2.0 requires flatbuffers==24.3.25, but you have flatbuffers 23.5.26 which is incompatible.
      run.sh: line 12: FVP_Corstone_SSE-320: command not found
