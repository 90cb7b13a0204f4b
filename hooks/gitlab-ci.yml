# Written by `ship-gate init --team`. Turn on "Pipelines must succeed" for merge requests.
#
# ship-gate, its config and its signers come from the default branch. The change's commit is only
# read. A merge request can edit this file, so have a code owner review changes to .gitlab/ and
# .gitlab-ci.yml.
ship-gate:
  image: node:22
  needs: []
  # A before_script of the project's would run the change's code.
  inherit:
    default: [tags]
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  variables:
    # The history shows where a review started.
    GIT_DEPTH: "0"
    SHIP_GATE_CODE_QUALITY: gl-code-quality-report.json
  script:
    - policy="refs/remotes/origin/$CI_DEFAULT_BRANCH"
    - git fetch --no-tags --no-recurse-submodules origin "+refs/heads/$CI_DEFAULT_BRANCH:$policy" '+refs/ship-gate/*:refs/ship-gate/*'
    - program="$(mktemp -d)"
    - git cat-file blob "$policy:.gitlab/ship-gate.tar.gz" | tar -xz -C "$program"
    # In a merged results pipeline and on a merge train, this commit is the merge.
    - node "$program/dist/cli/ship-gate.cjs" check --commit "$CI_COMMIT_SHA" --policy "$policy"
  artifacts:
    when: always
    reports:
      codequality: gl-code-quality-report.json
