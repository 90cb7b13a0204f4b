# Written by `ship-gate init --team --review-in-ci`. Make the job "ship-gate" a required status check.
#
# With pull_request_target, this file comes from the default branch, and so do ship-gate, its
# config and its reviewer. The job "review" holds the only key that counts. Never add a step to it
# that checks out the pull request, installs its packages or runs its code.
name: ship-gate

on:
  pull_request_target:
  merge_group:

permissions:
  contents: read

env:
  COMMIT: ${{ github.event.pull_request.head.sha || github.event.merge_group.head_sha }}
  POLICY: origin/${{ github.event.repository.default_branch }}

jobs:
  review:
    if: github.event_name == 'pull_request_target'
    runs-on: ubuntu-latest
    timeout-minutes: 90
    # Limit this environment to the default branch. Any branch's workflow can read other secrets.
    environment: ship-gate
    # One round at a time on a pull request, so that each sees the one before it.
    concurrency: ship-gate-${{ github.event.pull_request.number }}
    permissions:
      # To publish the receipt.
      contents: write
    steps:
      - uses: actions/checkout@v5
        with:
          ref: ${{ github.event.repository.default_branch }}
          fetch-depth: 0

      - name: Fetch the commit, and unpack the default branch's ship-gate
        run: |
          git fetch --no-tags --no-recurse-submodules origin "$COMMIT"
          tar -xzf .github/ship-gate.tar.gz -C "$RUNNER_TEMP"

      - name: Install the reviewers
        working-directory: ${{ runner.temp }}
        run: |
          npm install --global @openai/codex @anthropic-ai/claude-code
          # Codex's sandbox needs user namespaces, which Ubuntu restricts.
          sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0

      # In a step of its own, so that the reviewer's environment does not hold the key.
      - name: Put the signing key in place
        env:
          SHIP_GATE_KEY: ${{ secrets.SHIP_GATE_KEY }}
        run: |
          folder="${XDG_CONFIG_HOME:-$HOME/.config}/ship-gate"
          umask 077
          mkdir -p "$folder"
          printf '%s\n' "${SHIP_GATE_KEY:?Add this secret to the environment ship-gate}" > "$folder/signing-key.pem"

      - name: Review this commit
        env:
          CODEX_API_KEY: ${{ secrets.CODEX_API_KEY }}
          ANTHROPIC_API_KEY: ${{ secrets.ANTHROPIC_API_KEY }}
        run: node "$RUNNER_TEMP/dist/cli/ship-gate.cjs" review --commit "$COMMIT" --policy "refs/remotes/$POLICY"

  ship-gate:
    needs: review
    # GitHub takes a job that was skipped for one that passed, so this one always runs.
    if: always()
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
