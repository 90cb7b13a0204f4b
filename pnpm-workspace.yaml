packages:
  - packages/*
  - test/agents
  - test/daily
  - test/hooks
ignoredBuiltDependencies:
  - "@anthropic-ai/claude-code"
  - lefthook
  - simple-git-hooks
