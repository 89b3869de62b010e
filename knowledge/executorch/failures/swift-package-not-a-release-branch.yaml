id: swift-package-not-a-release-branch
title: The Swift package is taken from a tag or from main
kind: usage
area: build

patterns:
  - match: 'local binary target ''(?:executorch|backend_|kernels_)\w*'' at .*cmake-out.*does not contain a binary artifact'
    facts: {shown_by: resolver}
  - match: 'no versions of ''executorch'' match the requirement'
    facts: {shown_by: resolver}
  # Once the package has failed to resolve, these follow. They have other causes too.
  - match: '(?i:no such module) ''ExecuTorch\w*''|Missing package product ''executorch(?:_debug)?'''
    with:
      - '(?i)\bpackage\b|\bswiftpm\b|\bspm\b|executorch\.git'
      - '(?i)\bbranch\W+(?:main\b|release/)|\b(?:main|release/[\d.]+)\W+branch\b|executorch(?:\.git)?",\s*(?:from:|exact:|\.upTo)'
    unless: ['swiftpm-\d']

unless:
  - 'build_apple_frameworks'

clues:
  wrong_rule: ['executorch(?:\.git)?",\s*(?:branch:\s*"(?:main|release/)|from:|exact:|\.upTo)']
  right_branch: ['swiftpm-\d']

let:
  release: report.version if report.version is release and report.version is since "0.6.0"

placeholders:
  VERSION: the version that exported the model, which `pip show executorch` prints

basis:
  # A `swiftpm-` branch that was published wrongly gives the same lines.
  certain: wrong_rule

cause: |
  The Swift package's binaries are published only on its `swiftpm-` branches.
  A version rule or `main` gives a manifest for frameworks that you build yourself.

steps:
  - do: |
      In Xcode, set the package's Dependency Rule to Branch, with the name below. In `Package.swift`:

      ```swift
      .package(url: "https://github.com/pytorch/executorch.git", branch: "swiftpm-{{ release or "<VERSION>" }}")
      ```

sources:
  - https://github.com/pytorch/executorch/blob/v1.4.1/Package.swift
  - https://github.com/pytorch/executorch/blob/v1.4.1/docs/source/using-executorch-ios.md

examples:
  match:
    - text: "local binary target 'backend_coreml' at '/checkouts/executorch/cmake-out/backend_coreml.xcframework' does not contain a binary artifact."
      basis: likely
    - "Dependencies could not be resolved because no versions of 'executorch' match the requirement 1.0.0..<2.0.0"
    - text: "I added the package from its main branch.\n```\nerror: no such module 'ExecuTorch'\n```"
      basis: likely
    - text: "```swift\n.package(url: \"https://github.com/pytorch/executorch.git\", from: \"1.0.0\")\n```\n```\nerror: Missing package product 'executorch'\n```"
      basis: certain
  no_match:
    - "Dependencies could not be resolved because no versions of 'swift-log' match the requirement 9.0.0..<10.0.0"
    - "The package is on the branch swiftpm-1.0.0, and the main branch is no better.\nNo such module 'ExecuTorch'"
    - "No such module 'ExecuTorch'"
