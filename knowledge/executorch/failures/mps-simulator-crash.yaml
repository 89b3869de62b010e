id: mps-simulator-crash
title: The MPS backend crashes in the iOS Simulator
kind: limitation
area: backend
patterns:
  - match: 'insertObject:atIndex:\]?:? object cannot be nil'
    with: [&mps '\bMPS(?:Graph\w*|Backend|Executor|Partitioner)?\b|MetalPerformanceShadersGraph|backend_mps|_mps\w*\.pte']
  - match: '-\[MTLSim\w+ [\w:]+\](?:: unrecognized selector|:\d+: failed assertion)|\d MTLSimDriver 0x'
    with: [*mps]
  - match: '(?i)\bMPS\b.*\b(?:crash\w*|abort\w*|exception)\b.*\bsimulators?\b|\bsimulators?\b.*\bcrash\w*\b.*\bMPS\b|\bcrash\w*\b.*\bMPS\b.*\bsimulators?\b'
    unless: ['(?i)(?:works|runs|fine|not|but) (?:\w+ ){0,2}(?:on|in) (?:the )?(?:iOS )?simulator']
cause: |
  The MPS backend crashes inside Apple's graph framework, as it is known to do in the iOS Simulator.
fix: |
  run the MPS model on a real device. In the Simulator, load a `.pte` lowered to XNNPACK or Core ML:

  ```swift
  #if targetEnvironment(simulator)
  let name = "model_xnnpack"
  #else
  let name = "model_mps"
  #endif
  ```

  MPS is deprecated since 1.2, so moving to Core ML is the lasting fix. If this was a real device, say so: that would be another fault.
sources:
  - https://github.com/pytorch/executorch/blob/main/.wiki/backends/coreml/overview.md
  - https://github.com/pytorch/executorch/blob/v1.4.1/docs/source/backends/mps/mps-overview.md
examples:
  match:
    - |
      *** Terminating app due to uncaught exception 'NSInvalidArgumentException', reason: '*** -[__NSArrayM insertObject:atIndex:]: object cannot be nil'
      4   MetalPerformanceShadersGraph   0x00000001d2a4c1f0 -[MPSGraphExecutable specializeWithDevice:]
    - "The MPS model crashes when I load it in the iPhone 16 simulator"
  no_match:
    - "*** -[__NSArrayM insertObject:atIndex:]: object cannot be nil"
    - "MPS crashes on my iPhone but works in the simulator"
