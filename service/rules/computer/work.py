"""The work of one decision. It is counted and never timed, so that a seeded game repeats."""

MOST_WORK = 500
"""The points that one decision takes at most. A point is a few milliseconds."""
