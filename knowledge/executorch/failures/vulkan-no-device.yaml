id: vulkan-no-device
title: The Vulkan backend finds no usable GPU
kind: usage
area: backend

# Where a driver is the rule, as on a phone, or on macOS, the backend's own start-up may be at fault.
basis:
  certain: driver and report.platform == "linux" and not checked

patterns:
  - match: 'Py[Tt]orch Vulkan Runtime: Could not initialize adapter because no devices'
    facts: {driver: absent}
  - 'Py[Tt]orch Vulkan Runtime: (?:no suitable device adapter was selected|The global runtime could not be retrieved)'
  - match: 'vkCreateInstance\(.*\) returned (?:-9\b|VK_ERROR_INCOMPATIBLE_DRIVER)'
    with: ['vkcompute|backends/vulkan']
    facts: {driver: absent}

clues:
  checked: &checked ['\bvulkaninfo\b|\bdeviceName[ ]+=']

cause: |
  The Vulkan backend could not start: it finds no Vulkan driver, or no GPU behind it.

steps:
  - when: report.platform == "android"
    do: Check that `adb shell cmd gpu vkjson` lists a device with Vulkan 1.1 or later. On an emulator, try hardware graphics or a real phone.
  - when: report.platform == "macos"
    do: Install the Vulkan SDK, which brings MoltenVK, and run `source setup-env.sh` from it. `vulkaninfo --summary` must then list the GPU.
  - when: report.platform not in ["android", "macos"]
    tried: *checked
    do: Run `vulkaninfo --summary` in the same environment. If it lists no GPU, install the vendor's Vulkan driver; in a container, pass the GPU and its driver through.
  - do: Where there is no GPU, use a `.pte` lowered to XNNPACK. A Vulkan one cannot fall back to the CPU.

sources:
  - https://github.com/pytorch/executorch/blob/v1.4.1/backends/vulkan/runtime/vk_api/Runtime.cpp

examples:
  match:
    - text: "Exception raised from runtime at Runtime.cpp:453: (p_runtime) is false! Pytorch Vulkan Runtime: The global runtime could not be retrieved because it failed to initialize."
      basis: likely
    - "vkcompute::vkapi::Error: vkCreateInstance(&instance_create_info, nullptr, &instance) returned -9"
    - text: "In an Ubuntu container:\nPytorch Vulkan Runtime: Could not initialize adapter because no devices were found by the Vulkan instance."
      basis: certain
      says: [vulkaninfo]
    - text: "On Ubuntu, where vulkaninfo lists my GPU:\nvkcompute::vkapi::Error: vkCreateInstance(&instance_create_info, nullptr, &instance) returned -9"
      basis: likely
      never: [vulkaninfo --summary]
    - text: "On an Android emulator:\nPytorch Vulkan Runtime: no suitable device adapter was selected!"
      says: [vkjson]
    - text: "On macOS:\nvkcompute::vkapi::Error: vkCreateInstance(&instance_create_info, nullptr, &instance) returned -9"
      says: [MoltenVK]
  no_match:
    - "vkcompute::vkapi::Error: vkCreateComputePipelines(device_, cache, 1u, &info, nullptr, &handle_) returned -3"
