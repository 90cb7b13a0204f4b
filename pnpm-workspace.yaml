packages:
  - packages/*
  - test/agents
  - test/hooks
ignoredBuiltDependencies:
  - "@anthropic-ai/claude-code"
  - lefthook
  - simple-git-hooks
