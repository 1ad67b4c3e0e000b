"""Background work. As routes do, jobs only call `operations`."""
