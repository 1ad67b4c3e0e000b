"""Map files as editors and spreadsheets save them. `assembly.read_map_file` is the way in."""
