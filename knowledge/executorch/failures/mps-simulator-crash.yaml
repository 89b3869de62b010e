id: mps-simulator-crash
title: The MPS backend crashes in the iOS Simulator
kind: limitation
area: backend

# On a real device the same exception is a bug in the backend.
basis:
  certain: simulator and logged

patterns:
  - match: 'insertObject:atIndex:\]?:? object cannot be nil'
    with: [&mps '\bMPS(?:Graph\w*|Backend|Executor|Partitioner)?\b|MetalPerformanceShadersGraph|backend_mps|_mps\w*\.pte']
    facts: {logged: crash}
  - match: '-\[MTLSim\w+ [\w:]+\](?:: unrecognized selector|:\d+: failed assertion)|\d MTLSimDriver 0x'
    with: [*mps]
    facts: {logged: crash}
  - match: '(?i)\bMPS\w*\b.*\bsimulators?\b|\bsimulators?\b.*\bMPS'
    when: line is matching "(?i)\\b(crash|abort|exception|EXC_BAD|SIGABRT)" and line is not matching "(?i)\\b(no|not|never|without) crash"
    unless: ['(?i)(?:works|runs|fine|not|but) (?:\w+ ){0,2}(?:on|in) (?:the )?(?:iOS )?simulator|not (?:the|a) simulator|is not registered|Undefined symbol']

clues:
  simulator: ['\bMTLSim|/CoreSimulator/|iphonesimulator']

cause: |
  The MPS backend crashes inside Apple's graph framework, as it is known to do in the iOS Simulator.

steps:
  - when: owner.call in ["project", "library"]
    do: Run the MPS model on a real device. In the Simulator, choose a model that was lowered to XNNPACK or Core ML.
    last: true
  - do: |
      Run the MPS model on a real device. In the Simulator, load a `.pte` that was lowered to XNNPACK or Core ML:

      ```swift
      #if targetEnvironment(simulator)
      let name = "model_xnnpack"
      #else
      let name = "model_mps"
      #endif
      ```

      MPS is deprecated since 1.2, so moving to Core ML is the lasting fix.

sources:
  - https://github.com/pytorch/executorch/blob/main/.wiki/backends/coreml/overview.md
  - https://github.com/pytorch/executorch/blob/v1.4.1/docs/source/backends/mps/mps-overview.md

examples:
  match:
    - |
      *** Terminating app due to uncaught exception 'NSInvalidArgumentException', reason: '*** -[__NSArrayM insertObject:atIndex:]: object cannot be nil'
      4   MetalPerformanceShadersGraph   0x00000001d2a4c1f0 -[MPSGraphExecutable specializeWithDevice:]
    - text: "The MPS model crashes when I load it in the iPhone 16 simulator"
      basis: likely
    - "In the simulator, picking MPS aborts the app."
    - text: "With MPSBackend: -[MTLSimDevice newHeapWithDescriptor:]: unrecognized selector sent to instance"
      basis: certain
    - text: "In the simulator, the demo app crashes when I pick MPS."
      never: [targetEnvironment]
  no_match:
    - "*** -[__NSArrayM insertObject:atIndex:]: object cannot be nil"
    - "MPS crashes on my iPhone but works in the simulator"
    - "MPS is slow in the simulator, with no crash"
    - "libbackend_mps_simulator.a is 3 MB"
