# Save as .github/workflows/edgetriage.yml on the default branch.
name: edgetriage

on:
  issues:
    types: [opened, edited, reopened, unlocked]
  issue_comment:
    types: [created, edited, deleted]
  workflow_dispatch:
    inputs:
      issue:
        description: The number of an issue to try it on
        required: true

permissions:
  issues: write

jobs:
  triage:
    # Of the comments, only the reporter's and those with a command can change anything.
    if: >-
      !github.event.issue.pull_request && (
        github.event_name != 'issue_comment'
        || github.event.comment.user.login == github.event.issue.user.login
        || contains(github.event.comment.body, '/triage')
      )
    runs-on: ubuntu-latest
    timeout-minutes: 15
    # Two runs for one issue at the same time could both comment.
    concurrency: edgetriage-${{ github.event.issue.number || inputs.issue }}
    steps:
      - uses: OWNER/edgetriage@main
        with:
          mode: shadow # Change to `comment` once you like what the job summaries say.
          issue: ${{ inputs.issue }}
