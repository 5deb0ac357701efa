problem_format_version: 2025-09
name: Buried treasure
uuid: NEW-UUID
type: [interactive, scoring]
limits:
  time_limit: 2
  memory: 512
# {{max_digs}} stands for this figure in the statement and the interactor.
constants:
  max_digs: 100
