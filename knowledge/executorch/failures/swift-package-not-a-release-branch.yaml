id: swift-package-not-a-release-branch
title: The Swift package is taken from a tag or from main
kind: usage
area: build

patterns:
  - 'local binary target ''(?:executorch|backend_|kernels_)\w*'' at .*cmake-out.*does not contain a binary artifact'
  - 'no versions of ''executorch'' match the requirement'

unless:
  - 'build_apple_frameworks'

let:
  release: report.version if report.version is release and report.version is since "0.6.0"

placeholders:
  VERSION: the version that exported the model, which `pip show executorch` prints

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
    - "local binary target 'backend_coreml' at '/checkouts/executorch/cmake-out/backend_coreml.xcframework' does not contain a binary artifact."
    - "Dependencies could not be resolved because no versions of 'executorch' match the requirement 1.0.0..<2.0.0"
  no_match:
    - "Dependencies could not be resolved because no versions of 'swift-log' match the requirement 9.0.0..<10.0.0"
