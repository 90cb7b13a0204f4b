# The ship-gate relay. `ship-gate init` writes this file, and each hook beside it sources it.
# It runs the hook that git would have run. Where the checkout has no pre-push hook with the gate
# in it, as on a branch from before the set-up, it runs the gate first.

relay_name=${0##*/}
relay_home=${0%/*}
relay_to=$(git config --type=path --get core.hooksPath '!/ship-gate-hooks$') ||
  relay_to=$relay_home/../hooks
relay_hook=$relay_to/$relay_name

holds() { [ -f "$1" ] && case $(cat "$1") in *"$2"*) true ;; *) false ;; esac; }
is_husky() { [ "${relay_to##*/}" = _ ]; }
runs_gate() { [ -f "$1/ship-gate.sh" ] && holds "$1/pre-push" '# ship-gate: keep this first'; }
reaches_gate() {
  if is_husky && { [ ! -x "$relay_hook" ] || holds "$relay_hook" '/h"'; }; then
    runs_gate "${relay_to%_}."
  else
    [ -x "$relay_hook" ] && runs_gate "$relay_to"
  fi
}

if [ "$relay_name" = pre-push ] && ! reaches_gate; then . "$relay_home/../hooks/ship-gate.sh"; fi

if [ -x "$relay_hook" ]; then exec "$relay_hook" "$@"; fi
# Husky's shims went with the checkout. This copy of its runner finds the project's hook by $0.
if is_husky; then exec sh -c 'h=$1; shift; . "$h"' "$relay_hook" "$relay_home/h" "$@"; fi
