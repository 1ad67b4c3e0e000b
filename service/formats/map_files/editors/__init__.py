"""The other map editors, a file for each."""
