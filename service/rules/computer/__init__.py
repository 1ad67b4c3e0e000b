"""The computer player. It is given a view and a side's own events, and cannot reach the state."""
