# The ship-gate relay, which each hook beside it sources. It runs the gate before a push, then the
# hook that git would have run, then one that another tool installed here and ship-gate set aside.

relay_name=${0##*/}
relay_home=${0%/*}
relay_to=$(git config --type=path --get core.hooksPath '!ship-gate-hooks$') ||
  relay_to=$relay_home/../hooks
relay_other=$relay_home.others/$relay_name

run_own() {
  # A hooks path that leads back here would start this script for ever.
  if [ ! -x "$relay_to/$relay_name" ] || [ "$relay_to" -ef "$relay_home" ]; then
    # As in a new worktree under husky. Git LFS cannot install its hook over the relay's.
    if [ "$relay_name" = pre-push ] && [ -d "$relay_home/../lfs/objects" ] &&
      command -v git-lfs >/dev/null; then exec git lfs pre-push "$@"; fi
    exit 0
  fi
  # A hook may ask git for its folder. A push that it starts then goes past the relay, so it gets
  # the true answer only where the project's own pre-push has the gate.
  if grep -qs '# ship-gate: keep' "$relay_to/pre-push" "$relay_to/../pre-push"; then
    relay_at=${GIT_CONFIG_COUNT:-0}
    export GIT_CONFIG_COUNT=$((relay_at + 1)) \
      "GIT_CONFIG_KEY_$relay_at=includeIf.gitdir:$(git rev-parse --absolute-git-dir).path" \
      "GIT_CONFIG_VALUE_$relay_at=$(CDPATH='' cd "$relay_home" && pwd)/own.config"
  fi
  exec "$relay_to/$relay_name" "$@"
}

if [ "$relay_name" = pre-push ]; then . "$relay_home/../hooks/ship-gate.sh"; fi
if [ ! -x "$relay_other" ]; then run_own "$@"; fi

# Both hooks get git's input. The dot keeps its last line end.
relay_input=$(cat && echo .) || exit
# A hook that runs after the fact refuses nothing.
printf %s "${relay_input%.}" | (run_own "$@") || [ "${relay_name#post-}" != "$relay_name" ] || exit
printf %s "${relay_input%.}" | "$relay_other" "$@"
exit
