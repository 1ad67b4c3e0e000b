"""Many games between computers, added up."""
