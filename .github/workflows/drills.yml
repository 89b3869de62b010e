# Notices within a week when a release rewords an error, or when our advice stops working.
name: Drills

on:
  schedule:
    - cron: "17 4 * * 1"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  newest:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    env:
      # PyPI's torch for Linux brings 3 GB of CUDA libraries.
      PIP_FIND_LINKS: https://download.pytorch.org/whl/cpu/torch/
    steps:
      - uses: actions/checkout@d23441a48e516b6c34aea4fa41551a30e30af803 # v6.1.0
        with:
          persist-credentials: false
      - uses: actions/setup-python@ece7cb06caefa5fff74198d8649806c4678c61a1 # v6.3.0
        with:
          python-version: "3.11"
      - run: pip install --no-deps --require-hashes --requirement requirements/dev.txt
      - run: pip install --editable '.[dev,sandbox]'
      - run: python -m drills --release newest
