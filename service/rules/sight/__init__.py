"""Detection: the line, and two faster ways to the same totals."""
