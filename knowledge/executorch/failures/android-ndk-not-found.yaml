id: android-ndk-not-found
title: The build cannot find the Android NDK
kind: usage
area: build
outranks: [cmake-compiler-not-found]

patterns:
  - 'Could not find toolchain file: "?(?P<ndk>[\w./:~+-]*)/build/cmake/android\.toolchain\.cmake'
  - 'Could not find toolchain file: .*android\.toolchain\.cmake'

clues:
  variable_set: ['\bANDROID_NDK\w*=\S*/']

placeholders:
  NDK_FOLDER: the folder of an installed NDK. Android Studio keeps them in `ndk/` under its SDK folder, one for each version

basis:
  # A script that passes over the reporter's variable ends here too, with its default or with no path.
  certain: not variable_set or (ndk and ndk != "/opt/ndk")

cause: |
  The path that the build was given for the Android NDK does not hold one.
  {% if ndk == "/opt/ndk" %}`/opt/ndk` is the script's default when `ANDROID_NDK` is unset.{% elif ndk %}It looked in {{ ndk }}.{% endif %}

steps:
  - do: |
      Point the build at an NDK that is installed, then delete the build folder and build again:

      ```sh
      export ANDROID_NDK=<NDK_FOLDER>{% if report.backend == "qnn" %} ANDROID_NDK_ROOT=<NDK_FOLDER>{% endif +%}
      ls "$ANDROID_NDK/build/cmake/android.toolchain.cmake"
      ```

      The second line must find the file. If you run CMake yourself, that path is the `-DCMAKE_TOOLCHAIN_FILE`.

sources:
  - https://github.com/pytorch/executorch/blob/v1.4.1/scripts/build_android_library.sh
  - https://github.com/pytorch/executorch/blob/v1.4.1/.wiki/troubleshooting/build-failures.md

examples:
  match:
    - text: "  Could not find toolchain file:\n  /opt/ndk/build/cmake/android.toolchain.cmake\nCMake Error: CMAKE_C_COMPILER not set, after EnableLanguage"
      basis: certain
      says: ["default when"]
    - text: "Could not find toolchain file: /build/cmake/android.toolchain.cmake"
    - text: "```\n$ export ANDROID_NDK=/home/me/android-ndk-r28c\n$ ./scripts/build_android_library.sh\n  Could not find toolchain file: /opt/ndk/build/cmake/android.toolchain.cmake\n```"
      basis: likely
  no_match:
    - "Could not find toolchain file: third-party/ios-cmake/ios.toolchain.cmake"
    - "cmake -DCMAKE_TOOLCHAIN_FILE=/opt/ndk/build/cmake/android.toolchain.cmake .."
