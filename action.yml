name: edgetriage
description: Diagnoses ExecuTorch and TVM bug reports from their logs, and obeys /triage commands.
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
      uses: actions/setup-python@v6
      with:
        python-version: "3.12"
        update-environment: false

    # Every value reaches a script as a variable. The report reaches none: Python reads it.
    - name: Install edgetriage
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
      run: |
        "$PYTHON" -I -m venv "$RUNNER_TEMP/edgetriage"
        "$RUNNER_TEMP/edgetriage/bin/pip" install --quiet --disable-pip-version-check \
          --no-compile "$GITHUB_ACTION_PATH"

    - name: Triage
      shell: bash
      env:
        EDGETRIAGE_GITHUB_TOKEN: ${{ inputs.token }}
        EDGETRIAGE_MODE: ${{ inputs.mode }}
        SETTINGS: ${{ inputs.settings }}
        SINCE: ${{ inputs.since }}
        ISSUE: ${{ inputs.issue }}
        LOGIN: ${{ inputs.login }}
      run: |
        file="$RUNNER_TEMP/edgetriage.toml"
        printf '%s\n' "$SETTINGS" > "$file"
        "$RUNNER_TEMP/edgetriage/bin/edgetriage" action ${SETTINGS:+"--settings=$file"} \
          ${SINCE:+"--since=$SINCE"} ${ISSUE:+"--issue=$ISSUE"} ${LOGIN:+"--login=$LOGIN"}
