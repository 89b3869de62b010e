id: swift-product-renamed
title: The Xcode target links a product that the Swift package no longer has
kind: usage
area: build

patterns:
  - 'Missing package product ''(?P<product>kernels_(?:portable|custom))(?:_debug)?'''

unless:
  # Xcode lists every product when the package as a whole did not load.
  - 'Missing package product ''(?:executorch|backend_xnnpack|kernels_optimized)'

clues:
  demo: ['(?:LLaMA|etLLM|ExecuTorchDemo|Benchmark)\.xcodeproj|demo-apps/|executorch-examples']

basis:
  # The project's own demo apps have named the old products too.
  certain: not (demo or owner.call == "project")

cause: |
  The target links a product that newer releases of the Swift package do not have.

steps:
  - when: demo
    do: Take the demo app and the package's `swiftpm-` branch from the same release.
  - do: Under Link Binary With Libraries and in the `-force_load` flags, replace `kernels_portable` with `kernels_optimized`, which has included it since 0.7. From 1.0, replace `kernels_custom` with `kernels_llm`.

sources:
  - https://github.com/pytorch/executorch/blob/v1.4.1/Package.swift

examples:
  match:
    - text: "App.xcodeproj: error: Missing package product 'kernels_custom' (in target 'App')"
      basis: certain
    - text: "LLaMA.xcodeproj: error: Missing package product 'kernels_portable' (in target 'LLaMA')"
      says: ["same release"]
      basis: likely
  no_match:
    - "error: Missing package product 'executorch'\nerror: Missing package product 'kernels_portable'"
