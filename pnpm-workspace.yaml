packages:
  - packages/*
  - test/agents
ignoredBuiltDependencies:
  - "@anthropic-ai/claude-code"
