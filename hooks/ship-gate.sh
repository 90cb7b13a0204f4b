#!/bin/sh
# The ship-gate pre-push hook. `ship-gate init` writes this file, and replaces it on an upgrade.
# It can be run or sourced. Sourced, it gives git's ref lines back to the commands after it.

# Starts the installed program directly: a GUI client has no npx on PATH, and npx downloads.
ship_gate() (
  node=$(git config --local ship-gate.node) && [ -x "$node" ] || node=node
  start() {
    if [ -f "$program" ] && command -v "$node" >/dev/null; then exec "$node" "$program" "$@"; fi
  }

  usual=node_modules/ship-gate/dist/cli/ship-gate.cjs
  program=$usual
  start "$@"
  # A new linked worktree has no node_modules, but the main one has.
  common=$(git rev-parse --git-common-dir)
  noted=$(git config --local ship-gate.program) || noted=$usual
  for program in "$noted" "$common/../$usual" "$common/../$noted"; do start "$@"; done
  if command -v ship-gate >/dev/null; then exec ship-gate "$@"; fi

  echo "✖ Ship gate blocked: the pre-push hook cannot find ship-gate, or Node.js to run it." >&2
  echo "  Install this project's packages (npm install), or run: ship-gate init" >&2
  if [ ! -f .ship-gate.yaml ] && [ -f "$common/hooks/ship-gate.sh" ]; then
    echo "  If this project no longer uses ship-gate, empty $common/hooks/ship-gate.sh" >&2
  fi
  exit 2
)

ship_gate_refs=$(cat) || exit 2
# Git sends no ref lines when there is nothing to push.
if [ -n "$ship_gate_refs" ]; then
  printf '%s\n' "$ship_gate_refs" | ship_gate hook pre-push "$@" || exit
  exec <<REFS
$ship_gate_refs
REFS
fi
