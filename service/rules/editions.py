"""Editions of the rules. A log keeps the one that it began under, so it verifies and plays on.

Its recorded set-up has the `edition`. To correct a rule, keep the old one behind a test such as
`edition < SECOND`. Add an edition if the latest has been released.
"""

FIRST = 1  # releases 0.1 and 0.2, which recorded none
SECOND = 2
LATEST = SECOND
