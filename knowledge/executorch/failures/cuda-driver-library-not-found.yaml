id: cuda-driver-library-not-found
title: The linker does not find CUDA's driver library
kind: usage
area: build

patterns:
  - '(?:cannot find|unable to find library) -lcuda(?:[^\w-]|$)'

clues:
  wsl: ['(?i)\bWSL2?\b']

basis:
  # Elsewhere, the project's build may have left out the toolkit's folder of stubs.
  certain: wsl

cause: |
  The linker does not find `libcuda.so`, which comes with NVIDIA's driver and not with the CUDA toolkit.
  {% if wsl %}Under WSL it is in `/usr/lib/wsl/lib`, where the linker does not look.{% endif %}

steps:
  - tried: ['\bLIBRARY_PATH=\S*(?:wsl/lib|stubs)']
    do: |
      Put {% if wsl %}that folder{% else %}the toolkit's stub of it{% endif %} on `LIBRARY_PATH`, which is not `LD_LIBRARY_PATH`, and repeat what failed in the same shell:

      ```sh
      export LIBRARY_PATH={% if wsl %}/usr/lib/wsl/lib{% else %}/usr/local/cuda/lib64/stubs{% endif %}:$LIBRARY_PATH
      ```

sources:
  - https://github.com/pytorch/executorch/blob/v1.4.1/examples/models/voxtral_tts/README.md

examples:
  match:
    - text: "Under WSL2:\n```\n/usr/bin/ld: cannot find -lcuda\n```"
      basis: certain
      says: [LIBRARY_PATH=/usr/lib/wsl/lib]
    - text: "/usr/bin/ld: cannot find -lcuda: No such file or directory"
      basis: likely
      says: [lib64/stubs]
    - text: "I set `LIBRARY_PATH=/usr/local/cuda/lib64/stubs`.\n\n```\n/usr/bin/ld: cannot find -lcuda\n```"
      never: [export LIBRARY_PATH]
  no_match:
    - "/usr/bin/ld: cannot find -lcudart: No such file or directory"
