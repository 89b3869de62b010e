name: Weekly

on:
  schedule:
    - cron: "17 4 * * 1"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  # Notices when a release rewords an error, or when our advice stops working.
  drills:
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

  # The backends, releases, real networks and long fault run for which CI has no time.
  reruns:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    env:
      EDGETRIAGE_RUNTIMES_PATH: /tmp/runtimes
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
      - run: sudo apt-get update && sudo apt-get install --yes bubblewrap libseccomp2 postgresql
      - name: Let bubblewrap make user namespaces
        run: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - name: Install micromamba, which fetches the runtimes
        run: |
          "$CONDA/bin/conda" create --yes --quiet --prefix "$RUNNER_TEMP/micromamba" \
            --override-channels --channel conda-forge micromamba
          sudo ln -s "$RUNNER_TEMP/micromamba/bin/micromamba" /usr/local/bin/micromamba
      - run: sh .ci/runtimes weekly
      - run: pytest -n 2 -m weekly --dist worksteal
      - run: FAULT_RUN_ISSUES=200 pytest -n 2 --dist worksteal tests/faults
