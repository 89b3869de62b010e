id: swift-package-checksum
title: The Swift package's binaries do not match its manifest
kind: limitation
area: build

patterns:
  - 'checksum of downloaded artifact of binary target ''(?P<target>(?:executorch|backend_|kernels_)\w*|\w+_backend)'''

basis:
  # A release's branch may itself be broken. One that moves leaves Xcode's cache behind.
  certain: moving_branch

clues:
  moving_branch: ['(?i)\bbranch\W+latest\b|\blatest\W+branch']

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
    - text: "We depend on the branch `latest`.\n```\nchecksum of downloaded artifact of binary target 'executorch' (aa) does not match checksum specified by the manifest (bb)\n```"
      basis: certain
    - text: "We depend on `swiftpm-1.0.0`.\n```\nchecksum of downloaded artifact of binary target 'executorch' (aa) does not match checksum specified by the manifest (bb)\n```"
      basis: likely
  no_match:
    - "checksum of downloaded artifact of binary target 'Firebase' (ab12) does not match checksum specified by the manifest (cd34)"
