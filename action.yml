name: edgetriage
description: Diagnoses ExecuTorch and TVM bug reports from their logs, and runs /triage commands.
branding:
  icon: search
  color: orange

inputs:
  mode:
    description: "`comment`, or `shadow` to write only to the job summary."
    default: comment
  token:
    description: Needs `issues` write permission, or read in shadow mode.
    default: ${{ github.token }}
  login:
    description: Who the token writes as, such as `my-app[bot]`. Only for a GitHub App's token.
  settings:
    description: The text of an edgetriage.toml.
  reader_api_key:
    description: The key for the optional language model that `settings` names as `reader_url`.
  since:
    description: >-
      The day (YYYY-MM-DD) from which issues may get a first comment. Without it, an issue can get
      one only on its first day.
  issue:
    description: The number of the issue to read, in a run that was started by hand.

runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@ece7cb06caefa5fff74198d8649806c4678c61a1 # v6.3.0
      with:
        python-version: "3.12"
        update-environment: false

    # Every value reaches a script as a variable. The report reaches none: Python reads it.
    - name: Install edgetriage
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
      run: |
        home="$RUNNER_TEMP/edgetriage"
        # On a self-hosted runner, this Python does not find its own shared library.
        LD_LIBRARY_PATH="$(dirname "$PYTHON")/../lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
        export LD_LIBRARY_PATH
        # pip fetches one package at a time, so the lock file is dealt out to three of them.
        mkdir -p "$home/bin"
        awk -v home="$home" '/^[a-z]/ { n++ } n { print > (home "/" n % 3 ".txt") }' \
          "$GITHUB_ACTION_PATH/requirements/action.txt"
        printf '%s\n' 0 1 2 | xargs -P 3 -I PART \
          "$PYTHON" -I -m pip install --quiet --disable-pip-version-check --no-compile --no-deps \
          --require-hashes --only-binary :all: --upgrade --target "$home/libPART" \
          --requirement "$home/PART.txt"
        # -P and -S keep the workspace and the runner's own packages out of the import path.
        printf '#!/usr/bin/env bash\nLD_LIBRARY_PATH=%q PYTHONPATH=%q exec %q -P -S -m edgetriage "$@"\n' \
          "$LD_LIBRARY_PATH" "$GITHUB_ACTION_PATH/app:$home/lib0:$home/lib1:$home/lib2" "$PYTHON" \
          > "$home/bin/edgetriage"
        chmod +x "$home/bin/edgetriage"

    - name: Triage
      shell: bash
      env:
        EDGETRIAGE_GITHUB_TOKEN: ${{ inputs.token }}
        EDGETRIAGE_MODE: ${{ inputs.mode }}
        EDGETRIAGE_READER_API_KEY: ${{ inputs.reader_api_key }}
        SETTINGS: ${{ inputs.settings }}
        SINCE: ${{ inputs.since }}
        ISSUE: ${{ inputs.issue }}
        LOGIN: ${{ inputs.login }}
      run: |
        file="$RUNNER_TEMP/edgetriage.toml"
        printf '%s\n' "$SETTINGS" > "$file"
        "$RUNNER_TEMP/edgetriage/bin/edgetriage" action ${SETTINGS:+"--settings=$file"} \
          ${SINCE:+"--since=$SINCE"} ${ISSUE:+"--issue=$ISSUE"} ${LOGIN:+"--login=$LOGIN"}
