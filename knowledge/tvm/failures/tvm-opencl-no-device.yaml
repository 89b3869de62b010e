id: tvm-opencl-no-device
title: The runtime finds no OpenCL device
kind: usage
area: runtime

patterns:
  - '(?:context != nullptr|devices\.size\(\) > 0).*No OpenCL device'
  - 'Cannot open libOpenCL'
  - match: 'No OpenCL (?:platform matched|device)|CL_PLATFORM_NOT_FOUND_KHR|: CL_DEVICE_NOT_FOUND|OpenCL Error, code=-1001\b'
    # Old releases warn about the GPU, and then go on with a CPU device.
    unless: ['Initialize OpenCL platform|opencl\(\d\)=']
    # It is also printed, harmlessly, while a script for another GPU API looks for devices.
    when: (report.backend or "opencl") == "opencl"
  - 'Number of platforms:? 0\b'
  # This is also false where OpenCL was not built in.
  - match: '(?:opencl|\bcl)\(0?\)\.exist`? (?:is|returns|gives|prints) `?False'
    with: ['USE_OPENCL(?:=| )(?:ON|1)']

clues:
  rpc: ['\bRPC|rpc\.connect|remote\.']
  container: ['(?i)docker|container|\bWSL']
  has_a_driver: ['Number of (?:platforms|devices):? [1-9]|Platform #\d|uses-native-library']

# A missing driver, a permission and TVM's own search for devices all give this line.
basis: likely

cause: |
  TVM has OpenCL built in, but finds no OpenCL driver or device on the machine that runs the model.

steps:
  - when: report.platform == "android"
    tried: ['uses-native-library']
    do: |
      From Android 12 on, the app must declare the driver, inside `<application>`:

      ```xml
      <uses-native-library android:name="libOpenCL.so" android:required="false" />
      ```
  - when: report.platform == "android"
    do: Check that the phone has a driver (`adb shell ls /vendor/lib64/libOpenCL*`), and do not package a copy from another device. Without one, build for `vulkan` or the CPU.
    last: true
  - tried: ['Number of (?:platforms|devices):? [1-9]|Platform #\d']
    do: Run `clinfo` on {% if rpc %}the remote board{% else %}that machine{% endif %}, as the user that runs TVM. If it lists no device, install the GPU vendor's OpenCL driver and restart the {% if rpc %}RPC server{% else %}program{% endif %}. The loader and headers alone are not enough, and on Linux the driver needs an entry in `/etc/OpenCL/vendors/`.
  - when: container
    do: Pass the GPU and its driver through to the container.

sources:
  - https://github.com/apache/tvm/blob/v0.19.0/src/runtime/opencl/opencl_device_api.cc
  - https://github.com/apache/tvm/blob/v0.19.0/apps/android_rpc/app/src/main/AndroidManifest.xml

examples:
  match:
    - text: "InternalError: Check failed: (w_->devices.size() > 0) is false: No OpenCL device"
      says: [clinfo]
    - "opencl_device_api.cc:263: No OpenCL platform matched given existing options ..."
    - text: "On Android: Check failed: (m_libHandler != nullptr) is false: Error! Cannot open libOpenCL!"
      says: [uses-native-library]
    - "With set(USE_OPENCL ON), `tvm.opencl().exist` returns False"
    - "clinfo on the board that runs TVM prints:\nNumber of platforms 0"
    - text: "On Android, with\n```\n<uses-native-library android:name=\"libOpenCL.so\" />\n```\nError! Cannot open libOpenCL!"
      says: [/vendor/lib64]
    - text: "On the host:\n```\nNumber of platforms 1\n```\nIn Docker:\n```\nCheck failed: (context != nullptr) is false: No OpenCL device\n```"
      says: [through to the container]
      never: [clinfo]
  no_match:
    - "Check failed: allow_missing Device API opencl is not enabled."
    - |
      opencl_device_api.cc:197: Initialize OpenCL platform 'Portable Computing Language'
      opencl_device_api.cc:204: No OpenCL device any device matched given the options: gpu mode
    - "target = \"cuda\"\nWarning: No OpenCL platform matched given existing options ..."
    - "`tvm.opencl().exist` returns False"
