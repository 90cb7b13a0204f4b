# Finds ship-gate and starts it, for the pre-push hook, the agents' hook and `doctor`.
# It runs in the root of a worktree. It never calls npx, which would download what it cannot find.

node=$(git config --local ship-gate.node) && [ -x "$node" ] || node=node
start() { if [ -f "$1" ] && command -v "$node" >/dev/null; then exec "$node" "$@"; fi; }
usual=node_modules/ship-gate/dist/cli/ship-gate.cjs
start "$usual" "$@"

noted=$(git config --local ship-gate.program) || noted=$usual
case $noted in /* | ?:*) own=$usual ;; *) own=$noted ;; esac
common=${0%/hooks/*}
# A new linked worktree has no packages, but the main one has.
main=$common/..

search() {
  for program in "$usual" "$own" "$main/$usual" "$main/$own"; do start "$program" "$@"; done
  if command -v ship-gate >/dev/null && command -v node >/dev/null; then exec ship-gate "$@"; fi
}

search "$@"
# A GUI client lacks the user's PATH, and after an upgrade by nvm or Homebrew our notes are stale.
# Where there is a terminal, an interactive shell would take it over.
if [ -n "${SHELL-}" ] && ! (: </dev/tty) 2>/dev/null; then
  PATH=$PATH$("$SHELL" -ilc env </dev/null 2>/dev/null | sed -n 's/^PATH=/:/p')
  search "$@"
fi
start "$noted" "$@"

echo "✖ Ship gate blocked: the pre-push hook cannot find ship-gate, or Node.js to run it." >&2
echo "  Install this project's packages, or run: ship-gate init" >&2
echo "  If this project no longer uses ship-gate, empty $common/hooks/ship-gate.sh" >&2
exit 127
