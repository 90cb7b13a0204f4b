# The ship-gate pre-push hook. ship-gate writes this file, and replaces it on an upgrade.
# Git's config runs it. A hook file sources it, and then still gets git's ref lines on stdin.

ship_gate() {
  printf '%s\n' "$ship_gate_refs" |
    sh "$(git rev-parse --git-common-dir)/hooks/start-ship-gate.sh" hook pre-push "$@"
}

ship_gate_refs=$(cat) || exit 2
# There are no ref lines when there is nothing to push. The relay may have judged these already.
if [ -n "$ship_gate_refs" ] && [ "${SHIP_GATE_PASSED-}" != "$* $ship_gate_refs" ]; then
  if [ "${0##*/}" != ship-gate.sh ] &&
    "${GIT_EXEC_PATH-none}/git" hook list pre-push 2>/dev/null | grep -qx ship-gate 2>/dev/null; then
    # The config's hook has printed the verdict. Git starts this one even after a refusal, and
    # its later commands would run the tests and upload to LFS.
    ship_gate "$@" >/dev/null 2>&1 || exit
  else
    ship_gate "$@" || exit
  fi
  export SHIP_GATE_PASSED="$* $ship_gate_refs"
fi
if [ -n "$ship_gate_refs" ]; then exec <<REFS
$ship_gate_refs
REFS
fi
