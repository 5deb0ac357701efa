# What `tiltyard verify` checks, besides the verdict that each folder's name stands for.
accepted/halve.py:
  score: 100
accepted/walk.ts:
  score: [20, 60]
