# Written by `ship-gate init --team`. Make the job "ship-gate" a required status check.
#
# With pull_request_target, this file comes from the default branch, and so do ship-gate, its
# config and its signers. The pull request's commit is only read. Never add a step here that
# checks it out, installs its packages or runs its code.
name: ship-gate

on:
  pull_request_target:
    types: [opened, synchronize, reopened]

permissions:
  contents: read

jobs:
  ship-gate:
    runs-on: ubuntu-latest
    timeout-minutes: 10
    env:
      DEFAULT_BRANCH: ${{ github.event.repository.default_branch }}
      PULL_REQUEST_HEAD: ${{ github.event.pull_request.head.sha }}
    steps:
      - uses: actions/checkout@v5
        with:
          ref: ${{ github.event.repository.default_branch }}
          # The history shows whether a review starts from this branch.
          fetch-depth: 0

      - name: Unpack the default branch's ship-gate
        run: |
          mkdir "$RUNNER_TEMP/ship-gate"
          tar -xzf .github/ship-gate.tar.gz -C "$RUNNER_TEMP/ship-gate"

      - name: Fetch the pull request's commit
        run: git fetch --no-tags --no-recurse-submodules origin "$PULL_REQUEST_HEAD"

      - name: Check that this commit was approved
        run: |
          node "$RUNNER_TEMP/ship-gate/dist/cli/ship-gate.cjs" check \
            --commit "$PULL_REQUEST_HEAD" --policy "refs/remotes/origin/$DEFAULT_BRANCH"
