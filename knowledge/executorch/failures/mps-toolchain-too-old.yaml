id: mps-toolchain-too-old
title: Xcode or the system is too old for the MPS backend
kind: usage
area: backend
outranks: [compiler-too-old]

# A call with no availability check is the project's to guard, and a GPU can be missing for many reasons.
basis:
  certain: stage == "run" or not (stage or needed or level == "warning")

patterns:
  - '(?:no visible @interface for|no known (?:class|instance) method for selector) ''MPS\w+''(?: declares the selector ''(?P<name>\w+))?'
  - '(?:use of undeclared identifier|unknown type name|unknown receiver) ''(?P<name>MPS(?:Graph[A-Z]\w*|DataType[A-Z]\w*)|MTLLanguageVersion\w+|MTLGPUFamily\w+)'''
  - '(?:instance method|property) ''-?(?P<name>\w+)[\w:]*'' not found on object of type ''MPSGraph'
  - match: '(?P<level>warning|error): instance method ''-(?P<name>\w+(?:Tensor|PackageAtURL))[\w:]*'' not found'
    with: ['apple/mps']
  - match: 'error: ''(?P<name>\w+)[\w:]*'' is only available on (?P<needed>(?:iOS|macOS) [\d.]+) or newer'
    when: line is matching "apple/mps|'MPS"
  - 'Undefined symbol.*_OBJC_CLASS_\$_(?P<name>MPSGraphExecutableSerializationDescriptor)'
  - match: 'Operation (?P<name>\w+) is supported starting with (?P<needed>macOS 15)'
    facts: {stage: run}
  - match: '(?P<name>\w+) supported by MPS on MacOS13|MPS: scatter op is not supported on iOS'
    facts: {stage: run}
  - match: '-\[MPSGraph\w* (?P<name>\w+)[\w:]*\]: unrecognized selector'
    facts: {stage: run}
  - match: 'assert failed.*_mtl_device != nil'
    facts: {stage: device}

cause: |
  {% if stage == "device" %}
  The MPS backend finds no Metal GPU that it supports on this machine.
  {% elif stage == "run" %}
  This system is too old for an MPS operation that the model uses{% if name %}, {{ name }}{% endif %}.
  {% else %}
  The MPS backend uses {% if name %}{{ name }}, which is{% else %}APIs that are{% endif %} newer than the Xcode SDK or deployment target of this build.
  {% endif %}

steps:
  - when: stage == "device"
    do: Run it on Apple silicon with macOS 14 or later, outside a virtual machine. On an Intel Mac, lower to XNNPACK or Core ML instead.
    last: true
  - when: stage == "run"
    do: Update the device{% if needed %} to macOS 15 or iOS 18, or export without 4-bit weights{% else %}'s system, or lower to Core ML or XNNPACK instead{% endif %}.
    last: true
  - when: needed
    do: Raise the build's deployment target to {{ needed }}, and build again in an empty folder.
  - when: not needed
    do: |
      Update macOS and Xcode (15 at least, and 16 for the 4-bit operators), select the new Xcode with `xcode-select`, and build again in an empty folder.
  - do: If you do not need MPS, build with `-DEXECUTORCH_BUILD_MPS=OFF`.

more: |
  The MPS backend is deprecated since 1.2. Core ML takes its place, and the Metal backend on desktop Macs.

sources:
  - https://github.com/pytorch/executorch/blob/v1.4.1/docs/source/backends/mps/mps-overview.md
  - https://github.com/pytorch/executorch/blob/v1.4.1/backends/apple/mps/runtime/operations/QuantDequant.mm
  - https://github.com/pytorch/executorch/blob/main/.wiki/troubleshooting/runtime-errors.md

examples:
  match:
    - text: "backends/apple/mps/runtime/MPSCompiler.mm:61:9: error: no visible @interface for 'MPSGraphExecutable' declares the selector 'initWithMPSGraphPackageAtURL:compilationDescriptor:'"
      basis: certain
      says: [xcode-select]
    - "OperationUtils.mm:35:14: error: use of undeclared identifier 'MPSDataTypeInt4'"
    - text: "backends/apple/mps/runtime/MPSDevice.mm:25:23: error: 'MTLLanguageVersion3_0' is only available on iOS 16.0 or newer [-Werror,-Wunguarded-availability-new]"
      basis: likely
    - text: "E executorch:QuantDequant.mm:29] [ERROR] Operation MPSDequantizePerChannelGroup is supported starting with macOS 15.0+ | iOS 18.0 +"
      basis: certain
      says: [iOS 18]
    - text: "F executorch:MPSDevice.mm:52] In function MPSDevice(), assert failed: _mtl_device != nil"
      basis: likely
    - "Ops.mm:40:9: error: property 'tanhWithTensor' not found on object of type 'MPSGraph *'"
    - text: "backends/apple/mps/runtime/Ops.mm:8:2: warning: instance method '-bitwiseANDWithPrimaryTensor:secondaryTensor:name:' not found"
      basis: likely
    - 'Undefined symbol: _OBJC_CLASS_$_MPSGraphExecutableSerializationDescriptor'
    - "E executorch:BinaryOps.mm:230] bitwise_and supported by MPS on MacOS13.0+/iOS16.1+"
    - "-[MPSGraph cumulativeSumWithTensor:axis:name:]: unrecognized selector sent to instance"
  no_match:
    - "Runner.mm:12:3: error: use of undeclared identifier 'module'"
    - "View.mm:8:1: error: 'UIAction' is only available on iOS 13.0 or newer"
