id: vulkan-no-device
title: The Vulkan backend finds no usable GPU
kind: usage
area: backend

patterns:
  - 'Py[Tt]orch Vulkan Runtime: (?:Could not initialize adapter because no devices|no suitable device adapter was selected|The global runtime could not be retrieved)'
  - match: 'vkCreateInstance\(.*\) returned (?:-9\b|VK_ERROR_INCOMPATIBLE_DRIVER)'
    with: ['vkcompute|backends/vulkan']

cause: |
  The Vulkan backend could not start: it finds no Vulkan driver, or no GPU behind it.

steps:
  - when: report.platform == "android"
    do: Check that `adb shell cmd gpu vkjson` lists a device with Vulkan 1.1 or later. On an emulator, try hardware graphics or a real phone.
  - when: report.platform == "macos"
    do: Install the Vulkan SDK, which brings MoltenVK, and run `source setup-env.sh` from it. `vulkaninfo --summary` must then list the GPU.
  - when: report.platform not in ["android", "macos"]
    do: Run `vulkaninfo --summary` in the same environment. If it lists no GPU, install the vendor's Vulkan driver; in a container, pass the GPU and its driver through.
  - do: Where there is no GPU, use a `.pte` lowered to XNNPACK. A Vulkan one cannot fall back to the CPU.

sources:
  - https://github.com/pytorch/executorch/blob/v1.4.1/backends/vulkan/runtime/vk_api/Runtime.cpp

examples:
  match:
    - "Exception raised from runtime at Runtime.cpp:453: (p_runtime) is false! Pytorch Vulkan Runtime: The global runtime could not be retrieved because it failed to initialize."
    - "vkcompute::vkapi::Error: vkCreateInstance(&instance_create_info, nullptr, &instance) returned -9"
  no_match:
    - "vkcompute::vkapi::Error: vkCreateComputePipelines(device_, cache, 1u, &info, nullptr, &handle_) returned -3"
