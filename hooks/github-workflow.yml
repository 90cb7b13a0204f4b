# Written by `ship-gate init --team`. Make the job "ship-gate" a required status check.
#
# ship-gate, its config and its signers come from the default branch. The change's commit is only
# read. A pull request can edit this file, so have a code owner review changes to .github/.
name: ship-gate

on:
  pull_request:
  merge_group:

permissions:
  contents: read

env:
  COMMIT: ${{ github.event.pull_request.head.sha || github.event.merge_group.head_sha }}
  POLICY: origin/${{ github.event.repository.default_branch }}

jobs:
  ship-gate:
    runs-on: ubuntu-latest
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v5
        with:
          ref: ${{ github.event.repository.default_branch }}
          # The history shows where a review started.
          fetch-depth: 0

      - name: Fetch the commit and the receipts, and unpack the default branch's ship-gate
        run: |
          git fetch --no-tags --no-recurse-submodules origin "$COMMIT" '+refs/ship-gate/*:refs/ship-gate/*'
          tar -xzf .github/ship-gate.tar.gz -C "$RUNNER_TEMP"

      - name: Check that this commit was reviewed
        run: node "$RUNNER_TEMP/dist/cli/ship-gate.cjs" check --commit "$COMMIT" --policy "refs/remotes/$POLICY"
