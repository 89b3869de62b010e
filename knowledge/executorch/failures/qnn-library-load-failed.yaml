id: qnn-library-load-failed
title: A QNN library cannot be loaded
kind: usage
area: backend
outranks: [native-library-not-found, qnn-operator-unsupported]

# These are faults of set-up, unless that set-up is shown, or is the work of the project's script or app.
basis:
  certain: host_lacks_it or device_lacks_it or app_lacks_declaration or missing is matching "^libQnnDsp"

patterns:
  - 'Cannot Open QNN library `?\S*?(?P<library>\w+\.(?:so|dll))`?,? with error: (?:dlopen failed: library ")?(?:\S*/)?(?P<missing>lib[\w+.-]+\.so[\d.]*)(?:: cannot open shared|" not found)'
  - 'Cannot Open QNN library.*version .(?P<symbols>GLIBC(?:XX)?_[\d.]+). not found'
  - 'dlopen failed: library "(?P<missing>libQnn\w+\.so)" not found'
  - '(?P<missing>libQnn\w+\.so): cannot open shared object file'
  - match: 'library "(?P<missing>libcdsprpc\.so)" not found'
    with: ['Qnn|QNN']
  - match: '(?P<missing>lib(?:c\+\+|c\+\+abi|unwind)\.so\.1): cannot open shared object file'
    with: ['libQnn|PyQnn|backends[./]qualcomm']
  - match: &skel '(?:Unable|Failed) to load [Ss]kel|DspTransport\.openSession qnn_open failed|Failed to create transport for device|loadRemoteSymbols failed|IDspTransport: Unable to load lib|Transport layer setup failed|Failed in loading stub|Failed to retrieve skel build id'
    with: ['\b(?P<soc>SM8[3-8][457][05]|SA82[59]5|SA8797|QCM6490|QCS9100)\b']
    facts: {stage: skel}
  - match: *skel
    facts: {stage: skel}
  - 'Cannot Open QNN library|Fail to load Qnn (?:system )?library'
  - '(?i:cannot|can''t|unable to|fail(?:s|ed)? to|could not) (?i:load|open|find) `?(?P<missing>libQnn\w+\.so)'

details:
  - '(?P<loader>dlopen) failed: library "libQnn'

derive:
  htp: >-
    {"SM8350": "68", "SA8295": "68", "QCM6490": "68", "SM8450": "69", "SM8475": "69", "SM8550": "73", "SA8255": "73",
    "QCS9100": "73", "SM8650": "75", "SM8750": "79", "SM8845": "81", "SM8850": "81", "SA8797": "81"}.get(soc or "")

clues:
  linux_board: ['(?i)\b(?:yocto|qnx|rb[35]|oe-linux|linux (?:board|device))\b']
  # Only glibc's loader words it so, and never Android's.
  on_host: ['libQnn\w+\.so: cannot open shared object']
  dll: ['Cannot Open QNN library \S*\.dll']
  host_path: &host_path ['LD_LIBRARY_PATH=\S*x86_64-linux-clang']
  # The project's scripts push the libraries themselves when they are given a device.
  device_path: ['ADSP_LIBRARY_PATH|adb push .*Skel\.so|qti:qnn-runtime|examples[./]qualcomm(?:.|\\\n)*[ ](?:-s|--device)[ ]']
  declared: &declared ['<uses-native-library[^>]*libcdsprpc']

let:
  # QNN asks for the Stub of the chip that it runs on.
  hexagon: numbers(missing)[0] if missing is matching "^libQnnHtpV\\d+S" else htp
  in_app: report.setting in ["android-app", "wrapper"] and not on_host
  foreign_app: report.setting == "wrapper" or (in_app and owner.call == "project")
  htp_library: missing is matching "^libQnn(Htp|System|HtpV\\d+(Stub|Skel))\\."
  host_lacks_it: >-
    symbols or missing is matching "^lib(unwind|c\\+\\+|c\\+\\+abi)\\.so\\.1"
    or (on_host and htp_library and not (host_path or linux_board))
  device_lacks_it: >-
    ((loader and htp_library) or (stage == "skel" and not missing)) and not (foreign_app or device_path)
  in_shell: report.setting in ["adb-shell", "runner"]
  app_lacks_declaration: missing == "libcdsprpc.so" and not (in_shell or foreign_app or declared)

placeholders:
  NN: the chip's Hexagon version. `adb shell getprop ro.soc.model` names the chip, and the details below list the versions

cause: |
  {% if missing is matching "^libQnnDsp" %}
  This asks for QNN's DSP backend, which ExecuTorch does not implement.
  {% elif missing and missing is not matching "^libQnn" %}
  QNN's library is there, but {{ missing }}, which it depends on, cannot be loaded.
  {% elif symbols %}
  QNN's library needs {{ symbols }}, which this system's C or C++ library is too old to have.
  {% elif stage == "skel" and not missing %}
  QNN cannot load its Stub and Skel libraries for this chip's DSP.
  {% else %}
  {% if missing %}{{ missing }}{% else %}A library{% endif %} from the QNN SDK cannot be loaded.
  {% endif %}

steps:
  - when: missing is matching "^libQnnDsp"
    do: Use the HTP backend (`generate_htp_compiler_spec`). Supplying the library would not help. The GPU backend exists from ExecuTorch 1.1 on.
    last: true
  - when: missing is matching "^libQnnGpu" and report.version is before "1.1.0"
    do: Use the HTP backend (`generate_htp_compiler_spec`), or move to ExecuTorch 1.1 or later, the first that implements QNN's GPU backend.
    last: true
  - when: missing is matching "^libunwind"
    do: Install LLVM's `libunwind.so.1`. On Ubuntu 22.04 and later it comes with `sudo apt install libc++-dev libc++abi-dev`; elsewhere, add the `lib` folder of an LLVM release to `LD_LIBRARY_PATH`. The `libunwind-dev` package is another library, and the NDK's is for Android.
    last: true
  - when: missing is matching "^libc\\+\\+(abi)?\\.so\\.1"
    do: |
      Install LLVM's C++ runtime on the computer that exports:

      ```sh
      sudo apt install libc++-dev libc++abi-dev
      ```
    last: true
  - when: symbols
    do: Export on a newer Linux, such as Ubuntu 22.04, or in a container of one.
    last: true
  - when: missing == "libcdsprpc.so" and not in_shell
    tried: *declared
    do: |
      Declare the phone's DSP library in `AndroidManifest.xml`, inside `<application>`:

      ```xml
      <uses-native-library android:name="libcdsprpc.so" android:required="false" />
      ```
    last: true
  - when: in_app and owner.call == "project"
    do: The demo app needs QNN's libraries for this chip{% if hexagon %} (V{{ hexagon }}){% endif %}, from the SDK version that exported the model. Add them as its guide for Qualcomm describes, and build it again.
    last: true
  - when: in_app and (stage == "skel" or not missing)
    tried: ['setenv\(\s*"ADSP_LIBRARY_PATH"']
    do: |
      Package the chip's Stub and Skel{% if hexagon %} (V{{ hexagon }}){% endif %} in the app, and before you load the model tell the DSP where they are:

      ```java
      Os.setenv("ADSP_LIBRARY_PATH", getApplicationInfo().nativeLibraryDir, true);
      ```

      The DSP reads real files, so also set `packaging.jniLibs.useLegacyPackaging = true` in Gradle.
  - when: in_app
    tried: ['qti:qnn-runtime']
    do: Depend on `com.qualcomm.qti:qnn-runtime`, in the SDK version that exported the model, which brings QNN's libraries for every chip. Declare `libcdsprpc.so` with `<uses-native-library>` in the manifest.
    last: true
  - when: stage == "skel" and linux_board
    do: Copy the chip's Stub (from the SDK's `lib` folder for the board's toolchain) and its Skel (from `lib/hexagon-v{{ hexagon or "<NN>" }}/unsigned`) to the board, and put their folder on both `LD_LIBRARY_PATH` and `ADSP_LIBRARY_PATH`.
    last: true
  - when: stage == "skel" or loader
    tried: ['adb push .*Skel\.so']
    do: |
      Push the libraries for your chip{% if htp %} ({{ soc }} is V{{ htp }}){% endif %}, all from one SDK, and set both paths in the shell that starts the runner:

      ```sh
      cd $QNN_SDK_ROOT/lib
      adb push aarch64-android/libQnn{Htp,System,HtpV{{ hexagon or "<NN>" }}Stub}.so \
        hexagon-v{{ hexagon or "<NN>" }}/unsigned/libQnnHtpV{{ hexagon or "<NN>" }}Skel.so /data/local/tmp/
      # on the device:
      export LD_LIBRARY_PATH=/data/local/tmp ADSP_LIBRARY_PATH=/data/local/tmp
      ```
  - when: stage == "skel" or loader
    do: Try the SDK's own `qnn-net-run` in the same shell, with `ADSP_LIBRARY_PATH` set to the Skel's folder. If that fails too, the fault is in the device's set-up or in a Skel of the wrong version, and not in ExecuTorch.
    last: true
  - when: dll
    do: Put the SDK's library folder for this computer, such as `lib\x86_64-windows-msvc`, on `PATH` before Python or the runner starts.
    last: true
  - tried: *host_path
    do: |
      Put the SDK's libraries on the loader's path, before Python starts:

      ```sh
      export LD_LIBRARY_PATH=$QNN_SDK_ROOT/lib/x86_64-linux-clang:$LD_LIBRARY_PATH
      ```
  - do: Run `ldd $QNN_SDK_ROOT/lib/x86_64-linux-clang/libQnnHtp.so` in the same shell. It shows whether that path is right, and what else is missing.

more: |
  {% if stage == "skel" or loader %}{% include "qnn-chips.md" %}{% endif %}

sources:
  - https://github.com/pytorch/executorch/blob/v1.4.1/docs/source/backends-qualcomm.md
  - https://github.com/pytorch/executorch/blob/v1.4.1/backends/qualcomm/runtime/backends/QnnImplementation.cpp
  - https://github.com/pytorch/executorch/blob/v0.6.0/examples/demo-apps/android/LlamaDemo/app/src/main/AndroidManifest.xml

examples:
  match:
    - text: "[ERROR] [Qnn ExecuTorch]: Cannot Open QNN library libQnnSystem.so, with error: libc++abi.so.1: cannot open shared object file: No such file or directory"
      basis: certain
      facts: {missing: libc++abi.so.1}
      says: [libc++-dev]
    - text: "[ERROR] [Qnn ExecuTorch]: Cannot Open QNN library libQnnHtp.so, with error: libQnnHtp.so: cannot open shared object file: No such file or directory"
      basis: certain
      says: [x86_64-linux-clang]
    - text: 'E [Qnn ExecuTorch]: Cannot Open QNN library libQnnHtp.so, with error: dlopen failed: library "libQnnHtp.so" not found'
      basis: certain
      says: [adb push]
    - text: 'W [Qnn ExecuTorch]: QnnDsp <W> Failed in loading stub: dlopen failed: library "libcdsprpc.so" not found'
      basis: certain
      says: [uses-native-library]
    - text: "On an SM8750:\n[ERROR] [Qnn ExecuTorch]: QnnDsp <E> Failed to load skel, error: 4000"
      basis: certain
      says: [libQnnHtpV79Skel.so]
    - text: "Cannot Open QNN library libQnnHtp.so, with error: /lib/x86_64-linux-gnu/libm.so.6: version `GLIBC_2.29' not found"
      says: [GLIBC_2.29]
    - "[ERROR] [Qnn ExecuTorch]: QnnDsp <E> Transport layer setup failed: 14001"
    - "[ERROR] [Qnn ExecuTorch]:  <E> Failed to retrieve skel build id: err: 1008"
    - text: 'QnnDsp <W> Failed in loading stub: dlopen failed: library "libQnnHtpV69Stub.so" not found'
      says: [hexagon-v69]
    - text: "The export says that it could not load libQnnHtp.so"
      basis: likely
    - text: "In our APK:\nE [Qnn ExecuTorch]: QnnDsp <E> Unable to load Skel Library. transportStatus: 9"
      basis: certain
      says: [Os.setenv]
      never: [adb push]
    - text: "Cannot Open QNN library libQnnDsp.so, with error: libQnnDsp.so: cannot open shared object file"
      says: [does not implement]
      never: [LD_LIBRARY_PATH]
    - text: "executorch 1.0.0\nCannot Open QNN library libQnnGpu.so, with error: libQnnGpu.so: cannot open shared object file"
      says: [1.1 or later]
    - text: "Cannot Open QNN library libQnnHtp.so, with error: libunwind.so.1: cannot open shared object file"
      basis: certain
      says: [LLVM's]
    - text: "I export for my Android app.\nCannot Open QNN library libQnnHtp.so, with error: libQnnHtp.so: cannot open shared object file"
      says: [x86_64-linux-clang]
      never: [qnn-runtime]
    - text: "```\nexport LD_LIBRARY_PATH=$QNN_SDK_ROOT/lib/x86_64-linux-clang\nCannot Open QNN library libQnnHtp.so, with error: libQnnHtp.so: cannot open shared object file\n```"
      basis: likely
      says: [ldd]
      never: [export LD_LIBRARY_PATH]
    - text: "[ERROR] [Qnn ExecuTorch]: Cannot Open QNN library QnnHtp.dll, with error: 126"
      basis: likely
      never: [LD_LIBRARY_PATH]
    - text: "On our Yocto board:\n[ERROR] [Qnn ExecuTorch]: QnnDsp <E> Failed to load skel, error: 4000"
      never: [adb push]
    - text: "```\nadb push libQnnHtpV75Skel.so /data/local/tmp\n[ERROR] [Qnn ExecuTorch]: QnnDsp <E> Failed to load skel, error: 4000\n```"
      basis: likely
      says: [qnn-net-run]
    - text: "In LlamaDemo:\nE [Qnn ExecuTorch]: QnnDsp <E> Failed to load skel, error: 4000"
      basis: likely
      never: [Os.setenv]
    - text: |
        Our APK has:
        ```kotlin
        Os.setenv("ADSP_LIBRARY_PATH", applicationInfo.nativeLibraryDir, true)
        ```
        E [Qnn ExecuTorch]: QnnDsp <E> Failed to load skel, error: 4000
      basis: likely
      says: [qnn-runtime]
    - text: |
        Our APK has `implementation("com.qualcomm.qti:qnn-runtime:2.37.0")`.
        E [Qnn ExecuTorch]: QnnDsp <E> Failed to load skel, error: 4000
      never: [Depend on]
    - |
      ```xml
      <uses-native-library android:name="libcdsprpc.so" android:required="false" />
      ```
      W [Qnn ExecuTorch]: QnnDsp <W> Failed in loading stub: dlopen failed: library "libcdsprpc.so" not found
  no_match:
    - "[WARNING] [Qnn ExecuTorch]:  <W> Function not called, PrepareLib isn't loaded!"
    - "adb push $QNN_SDK_ROOT/lib/hexagon-v73/unsigned/libQnnHtpV73Skel.so /data/local/tmp"
    - "clang: error while loading shared libraries: libc++.so.1: cannot open shared object file"
