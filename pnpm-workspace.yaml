packages:
  - packages/*
  - test/agents
