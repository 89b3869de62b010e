id: tvm-webgpu-no-adapter
title: The browser offers no GPU to WebGPU
kind: usage
area: runtime
basis: certain

patterns:
  - 'Cannot find adapter that matches the request|Unable to find a compatible GPU\. This issue might be'

cause: |
  The browser has WebGPU, but offers it no graphics adapter.
  This happens before any file of the model is read.

steps:
  - do: Open `https://webgpureport.org` in that browser. If it shows no adapter, switch on hardware acceleration and update the GPU's driver. In Chrome, `chrome://gpu` says what blocks it, and on Linux you may have to switch on WebGPU and Vulkan under `chrome://flags`.

sources:
  - https://github.com/apache/tvm/blob/v0.26.0/web/src/webgpu.ts#L39-L45

examples:
  match:
    - text: "Error: Cannot find adapter that matches the request"
      says: ["chrome://gpu"]
  no_match:
    - "const adapter = await navigator.gpu.requestAdapter();"
