id: nightly-wheel-gone
title: The pinned nightly wheel is no longer published
kind: limitation
area: build
# pip says the same when it cannot reach the index.
unless: ['after connection broken by|Could not fetch URL|ssl module in Python is not available']

patterns:
  - match: '(?:satisfies the requirement|No matching distribution found for|there is no version of) (?P<requirement>(?:torch\w*|executorch)==[\d.]+dev\d{8})'
    facts: {shown_by: installer}
  - '(?i)\b(?P<requirement>torch\w*(?:==|[-\s])[\d.]+dev\d{8})\S* (?:is |was |has been )?(?:no longer (?:available|exists)|not (?:available|found)|removed|does(?: not|n''t) exist)'
  - '(?i)pinned (?:(?:py)?torch )?nightly (?:(?:version|wheel|build) )?(?:is |was |has )?(?:no longer available|expired|gone|been (?:removed|deleted))'
  - match: 'HTTP error 40[34] while getting \S*/nightly/\S*/(?P<requirement>torch\w*-[\d.]+dev\d{8})'
    facts: {shown_by: installer}

clues:
  from_source: ['install_(?:requirements|executorch)']

placeholders:
  RELEASE: the newest release's tag, from the repository's Releases page

basis:
  # Whoever says in their own words that the nightly is gone has found the cause already.
  certain: shown_by

cause: |
  The install pins a nightly build that pip cannot find. Nightlies are deleted after a while.
  {% if requirement %}The pin is {{ requirement }}.{% endif %}

steps:
  - do: |
      Use the newest release, which pins a stable torch. Run `pip install executorch`, or to build from source:

      ```sh
      git fetch --tags && git checkout <RELEASE>
      git submodule sync --recursive
      git submodule update --init --recursive
      ./install_executorch.sh
      ```
  - do: To stay on this commit, change the pin in `install_requirements.py` (or `install_requirements.sh`, or `torch_pin.py`) to the stable release of the same number, and likewise for torchvision and torchaudio.
  - when: not from_source
    tried: ['(?:index-url|Looking in indexes:) .*whl/nightly']
    do: If the date is recent, give pip the nightly index, with `--extra-index-url https://download.pytorch.org/whl/nightly/cpu`.

sources:
  - https://github.com/pytorch/executorch/blob/v1.4.1/install_requirements.py
  - https://github.com/pytorch/executorch/blob/v0.1.0/install_requirements.sh

examples:
  match:
    - text: "ERROR: Could not find a version that satisfies the requirement torch==2.5.0.dev20240716 (from versions: 2.2.2, 2.3.0, 2.6.0.dev20241101)"
      facts: {requirement: "torch==2.5.0.dev20240716"}
    - text: "ERROR: No matching distribution found for torchao==0.14.0.dev20250901"
      basis: certain
    - text: "The pinned torch nightly is no longer available"
      basis: likely
    - text: "ERROR: HTTP error 403 while getting https://download.pytorch.org/whl/nightly/cpu/torch-2.6.0.dev20241007%2Bcpu-cp310-cp310-linux_x86_64.whl"
    - "torch==2.4.0.dev20240324 is no longer available"
    - text: "```\nLooking in indexes: https://download.pytorch.org/whl/nightly/cpu\nERROR: No matching distribution found for torch==2.6.0.dev20241007\n```"
  no_match:
    - "Successfully installed torch-2.5.0.dev20240716"
    - "ERROR: Could not find a version that satisfies the requirement torch==2.5.0.dev20240716 (from versions: 2.2.1, 2.2.2)"
    - "Could not fetch URL https://download.pytorch.org/whl/nightly/cpu/torch/\nERROR: No matching distribution found for torch==2.6.0.dev20241007"
