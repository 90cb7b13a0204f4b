packages:
  - packages/*
  - test/agents
  - test/daily
  - test/comfort
  - test/hooks
ignoredBuiltDependencies:
  - "@anthropic-ai/claude-code"
  - "@github/keytar"
  - lefthook
  - node-pty
  - simple-git-hooks
