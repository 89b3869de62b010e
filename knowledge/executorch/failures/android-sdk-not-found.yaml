id: android-sdk-not-found
title: The script that builds the AAR does not find the Android SDK
kind: usage
area: build

patterns:
  - match: 'SDK location not found'
    with: ['build_android_(?:library|llm_demo)\.sh']

clues:
  is_set: ['\bANDROID_SDK=']

basis:
  certain: not is_set

cause: |
  Gradle did not find the Android SDK.
  The script sets `ANDROID_HOME` itself, from `ANDROID_SDK`, or else to `/opt/android/sdk`.

steps:
  - when: not is_set
    do: |
      Set that variable, and run the script again:

      ```sh
      export ANDROID_SDK=<SDK>
      ```
    last: true
  - do: Check that `ANDROID_SDK` is exported in the shell that runs the script, and that it names the folder that holds `platforms`.

placeholders:
  SDK: the SDK's folder, which Android Studio shows in its SDK Manager

sources:
  - https://github.com/pytorch/executorch/blob/v1.4.1/scripts/build_android_library.sh

examples:
  match:
    - text: "```\n$ sh scripts/build_android_library.sh\n> SDK location not found. Define a valid SDK location with an ANDROID_HOME environment variable\n```"
      basis: certain
    - text: "```\n$ ANDROID_SDK=~/sdk sh scripts/build_android_library.sh\n> SDK location not found. Define a valid SDK location with an ANDROID_HOME environment variable\n```"
      basis: likely
  no_match:
    - "```\n$ ./gradlew assembleDebug\n> SDK location not found. Define a valid SDK location with an ANDROID_HOME environment variable\n```"
