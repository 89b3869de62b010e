id: swift-package-checksum
title: The Swift package's binaries do not match its manifest
kind: limitation
area: build

patterns:
  - 'checksum of downloaded artifact of binary target ''(?P<target>(?:executorch|backend_|kernels_)\w*|\w+_backend)'''

# The branch itself is often what is broken.
basis: likely

cause: |
  The binaries that Xcode downloaded are not the ones that the package's manifest lists.
  Xcode has cached an older manifest or download, or the branch was published again.

steps:
  - do: Depend on the `swiftpm-` branch of a release, and not on `latest` or a nightly. Then choose File, Packages, Reset Package Caches in Xcode, and delete `~/Library/Caches/org.swift.swiftpm`.
  - do: If a clean checkout still fails, that branch is broken at the source, which only a maintainer can mend. Use the branch of another release meanwhile.

sources:
  - https://github.com/pytorch/executorch/blob/v1.4.1/docs/source/using-executorch-ios.md

examples:
  match:
    - "checksum of downloaded artifact of binary target 'backend_coreml' (ab12) does not match checksum specified by the manifest (cd34)"
  no_match:
    - "checksum of downloaded artifact of binary target 'Firebase' (ab12) does not match checksum specified by the manifest (cd34)"
