packages:
  - packages/*
  - test/agents
  - test/daily
  - test/hooks
ignoredBuiltDependencies:
  - "@anthropic-ai/claude-code"
  - "@github/keytar"
  - lefthook
  - node-pty
  - simple-git-hooks
