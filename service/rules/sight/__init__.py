"""Detection: the line, and faster ways to the same totals."""
