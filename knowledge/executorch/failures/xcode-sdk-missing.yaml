id: xcode-sdk-missing
title: Xcode, or its iOS SDK, is not installed or not selected
kind: usage
area: build
outranks: [cmake-compiler-not-found]

patterns:
  - match: '(?P<platform>(?:iOS|watchOS|tvOS|visionOS) [\d.]+) is not installed\. To use with Xcode'
  - 'requires Xcode, but active developer directory|SDK "(?:iphoneos|iphonesimulator|macosx)" cannot be located'
  # CMake was given an empty path for the SDK.
  - '(?m)^[ ]*is not an iOS SDK|iphoneos is not an iOS SDK'
  - 'ios\.toolchain\.cmake:\d+ \(get_filename_component\): get_filename_component called with incorrect number'

basis: certain

cause: |
  {% if platform %}
  Xcode does not have the {{ platform }} platform that this build is for.
  {% else %}
  The build cannot find Apple's SDKs.
  They come with the full Xcode, and not with the Command Line Tools alone.
  {% endif %}

steps:
  - when: platform
    do: Install it in Xcode, under Settings and then Components, or with `xcodebuild -downloadPlatform iOS`.
    last: true
  - tried: ['xcode-select (?:-s|--switch)']
    do: |
      Install Xcode, select it, and build again in an empty folder:

      ```sh
      sudo xcode-select --switch /Applications/Xcode.app
      xcrun --sdk iphoneos --show-sdk-path   # should print a path
      ```
  - do: Open Xcode once, to accept its licence and finish its set-up, and add the iOS platform with `xcodebuild -downloadPlatform iOS`.
    folded: true

sources:
  - https://github.com/pytorch/executorch/blob/v1.4.1/docs/source/using-executorch-ios.md

examples:
  match:
    - "xcode-select: error: tool 'xcodebuild' requires Xcode, but active developer directory is a command line tools instance"
    - "CMake Error at iOS-Initialize.cmake:4 (message):\n   is not an iOS SDK"
    - "CMake Error at ios.toolchain.cmake:600 (get_filename_component):\n  get_filename_component called with incorrect number of arguments"
    - text: "error:iOS 17.5 is not installed. To use with Xcode, first download and install the platform"
      says: [downloadPlatform]
    - text: "```\n$ sudo xcode-select -s /Applications/Xcode.app\n$ ./scripts/build_apple_frameworks.sh\nxcrun: error: SDK \"iphoneos\" cannot be located\n```"
      says: ["downloadPlatform"]
      never: ["--switch"]
  no_match:
    - "CMake Error at Utils.cmake:6 (get_filename_component):\n  get_filename_component called with incorrect number of arguments"
