# The ship-gate relay. `ship-gate init` writes this file, and each hook beside it sources it.
# It runs the hook that git would have run. Where the checkout has no pre-push hook with the gate
# in it, as on a branch from before the set-up, it runs the gate first. Last comes a hook
# that another tool installed here, which `init` set aside.

relay_name=${0##*/}
relay_home=${0%/*}
relay_to=$(git config --type=path --get core.hooksPath '!/ship-gate-hooks$') ||
  relay_to=$relay_home/../hooks
relay_hook=$relay_to/$relay_name
relay_other=$relay_home.others/$relay_name

holds() { [ -f "$1" ] && case $(cat "$1") in *"$2"*) true ;; *) false ;; esac; }
is_husky() { [ "${relay_to##*/}" = _ ]; }
runs_gate() { [ -f "$1/ship-gate.sh" ] && holds "$1/pre-push" '# ship-gate: keep this first'; }
through_husky() { is_husky && { [ ! -x "$relay_hook" ] || holds "$relay_hook" '/h"'; }; }
reaches_gate() {
  if through_husky; then
    runs_gate "${relay_to%_}."
  else
    [ -x "$relay_hook" ] &&
      { runs_gate "$relay_to" || grep -qs '^\. .*/hooks/ship-gate\.sh"' "$relay_hook"; }
  fi
}

run_own() {
  if [ -x "$relay_hook" ]; then exec "$relay_hook" "$@"; fi
  # Husky's shims went with the checkout. This copy of its runner finds the project's hook by $0.
  if is_husky; then exec sh -c 'h=$1; shift; . "$h"' "$relay_hook" "$relay_home/h" "$@"; fi
  exit 0
}

# The other hook does nothing but call Git LFS, and so does the project's own.
repeats_lfs() {
  own=$relay_hook
  if through_husky; then own=${relay_to%_}$relay_name; fi
  [ "${HUSKY-}" != 0 ] && grep -qs "^[^#]*git[ -]lfs $relay_name" "$own" &&
    ! grep -qvx -e '#.*' -e 'command -v git-lfs .*' -e "git lfs $relay_name \"\$@\"" "$relay_other"
}

if [ "$relay_name" = pre-push ] && ! reaches_gate; then . "$relay_home/../hooks/ship-gate.sh"; fi

if [ ! -x "$relay_other" ] || (repeats_lfs); then run_own "$@"; fi

# Both hooks get git's input. The dot keeps its last line end.
relay_input=$(cat && echo .) || exit
printf %s "${relay_input%.}" | (run_own "$@")
relay_status=$?
# A hook that runs after the fact refuses nothing.
if [ "$relay_status" != 0 ] && [ "${relay_name#post-}" = "$relay_name" ]; then exit "$relay_status"; fi
printf %s "${relay_input%.}" | "$relay_other" "$@" && exit "$relay_status"
