id: vulkan-glslc-incompatible
title: The glslc in use cannot compile the Vulkan shaders
kind: usage
area: backend

# A shader that the SDK's own glslc refuses, or the NDK's up to 0.7, may have a bug.
basis:
  certain: glslc == "absent" or (glslc == "ndk" and not told and report.version is not before "0.7.1") or (not glslc and not sdk_glslc)

patterns:
  - 'extension not supported: (?P<extension>GL_\w+)'
  - match: 'Command ''\[''[^'']*shader-tools[/\\][^'']*glslc.*(?:returned non-zero|died with)'
    facts: {glslc: ndk}
  - match: 'Failed to compile \S+\.glsl'
    with: ['shader-tools[/\\]\S*glslc']
    facts: {glslc: ndk}
  - 'glslc: error: invalid value|''dotPacked4x8\w*EXT'' : no matching overloaded function'
  - match: 'USE_VULKAN glslc not found|glslc from the Vulkan SDK must be installed'
    facts: {glslc: absent}
  - match: '(?i)NDK(?:''s)?(?: r?\d\w*)? `?glslc`? (?:\w+ )?(?:lacks|does not support|doesn''t support|is (?:too old|incompatible|not compatible)|cannot|can''t|fails)'
    facts: {glslc: ndk, told: prose}
  - match: 'Command ''\[''[^'']*glslc.*returned non-zero'
    unless: ['\bshaderc v?\d']
    weak: true

clues:
  sdk_glslc: ['(?i)vulkan[-_]?sdk\S*[/\\]glslc|/1\.\d\.\d+\.\d/\w+/bin/glslc']

placeholders:
  SDK_FOLDER: the unpacked SDK's folder

cause: |
  {% if glslc == "absent" %}
  The Vulkan backend's shaders need `glslc` from the Vulkan SDK, and the build finds none.
  {% else %}
  The build uses {% if glslc == "ndk" %}the Android NDK's `glslc`, which{% else %}a `glslc` that{% endif %} is too old for the Vulkan backend's shaders.
  {% if extension %}It lacks {{ extension }}.{% endif %}
  {% endif %}

steps:
  - do: |
      Install the newest [Vulkan SDK](https://vulkan.lunarg.com/sdk/home), and name its `glslc` when you configure again. If a script runs CMake for you, put that `glslc` first on `PATH`{% if glslc != "absent" %} and delete the build folder, since CMake remembers the old one{% endif %}.

      {% if report.os == "windows" %}
      ```bat
      cmake -B cmake-out -DGLSLC_PATH=%VULKAN_SDK%\Bin\glslc.exe
      ```
      {% else %}
      ```sh
      source <SDK_FOLDER>/setup-env.sh
      cmake -B cmake-out -DGLSLC_PATH="$VULKAN_SDK/bin/glslc"
      ```
      {% endif %}
  - do: If you do not need Vulkan, build with `-DEXECUTORCH_BUILD_VULKAN=OFF`.
    folded: true

more: |
  {% if glslc != "absent" %}The quantized shaders use `GL_EXT_integer_dot_product`, which the NDK's compiler and older distribution packages lack.{% endif %}

ask: |
  What does `--version` print for the `glslc` in that command? The shaders need the one from a recent Vulkan SDK.

sources:
  - https://github.com/pytorch/executorch/blob/v1.4.1/backends/vulkan/cmake/ShaderLibrary.cmake

examples:
  match:
    - text: "conv2d_q8.glsl:14: error: '#extension' : extension not supported: GL_EXT_integer_dot_product"
      basis: certain
      says: [GL_EXT_integer_dot_product, GLSLC_PATH]
    - text: "subprocess.CalledProcessError: Command '['/opt/ndk/shader-tools/darwin-x86_64/glslc', '-fshader-stage=compute', 'a.glsl']' returned non-zero exit status 1."
      basis: certain
      says: [NDK]
    - "CMake Error at backends/vulkan/cmake/ShaderLibrary.cmake:33 (message):\n  USE_VULKAN glslc not found"
    - "-- Using /opt/ndk/shader-tools/linux-x86_64/glslc\nRuntimeError: Failed to compile /build/linear_q4.glsl"
    - "linear_q8.glsl:60: error: 'dotPacked4x8AccSatEXT' : no matching overloaded function found"
    - text: "The NDK's glslc is too old for these shaders"
      basis: likely
    - text: "-- Using /opt/vulkansdk/1.4.341.1/x86_64/bin/glslc\nmm.glsl:9: error: '#extension' : extension not supported: GL_EXT_bfloat16"
      basis: likely
  ask:
    - "subprocess.CalledProcessError: Command '['/usr/bin/glslc', '-fshader-stage=compute', 'a.glsl']' returned non-zero exit status 1."
  no_match:
    - "glslc not found; the Vulkan backend will not be included in the wheel."
    - "-- GLSLC_PATH: /opt/ndk/shader-tools/linux-x86_64/glslc"
