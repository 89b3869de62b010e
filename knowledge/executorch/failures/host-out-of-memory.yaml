id: host-out-of-memory
title: The computer ran out of memory while exporting or building
kind: limitation
area: export
basis:
  # An export is killed by an exporter that wastes memory too, and a bare `Killed` has other causes.
  # The weights of a large model alone fill most computers.
  certain: step or is_large

patterns:
  - match: 'Killed signal terminated program cc1plus|Killed process \d+ \((?:cc1plus|clang|ld)'
    facts: {step: build}
  - 'Out of memory: Killed process \d+ \((?:python|pt_main)'
  - match: '(?m)(?:^|\d )Killed(?:: 9)?(?:[ ]*$|[ ][ ]+python)|zsh: killed python'
    with: ['export_ll(?:ama|m)|aot_\w*compiler|optimum-cli export|python3? \S*(?:llama|export)\w*\.py|(?i:(?:during|while|when) (?:the )?(?:export|lower|quantiz))']
    unless: ['adb shell|llama_main ']

clues:
  is_large: ['(?i)\b(?:[7-9]|[1-9]\d)B\b']

cause: |
  The {% if step %}compiler{% else %}export{% endif %} was killed from outside, which nearly always means that the computer ran out of memory.
  {% if not step %}An export holds several copies of the weights at once.{% endif %}

steps:
  - when: step
    tried: ['\s-j[ ]?[12]\b|PARALLEL_LEVEL=[12]\b']
    do: Build with fewer jobs, such as `-j2`, or with `CMAKE_BUILD_PARALLEL_LEVEL=2` for the install script.
  - do: Add swap space, or use a computer with more memory. In WSL or Docker, raise the virtual machine's own limit. On Linux, `sudo dmesg | grep -i 'killed process'` confirms it, and shows how much was in use.

sources:
  - https://github.com/pytorch/executorch/blob/v1.4.1/examples/models/llama/README.md

examples:
  match:
    - text: "c++: fatal error: Killed signal terminated program cc1plus"
      basis: certain
      says: [-j2]
    - text: "Out of memory: Killed process 4242 (python3) total-vm:48000000kB"
      basis: likely
    - "$ python -m examples.models.llama.export_llama -c big.pth\nKilled"
    - text: "$ cmake --build cmake-out -j1\nc++: fatal error: Killed signal terminated program cc1plus"
      says: [swap]
      never: [fewer jobs]
  no_match:
    - "$ adb shell ./llama_main --model_path m.pte\nKilled"
