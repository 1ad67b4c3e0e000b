"""Grids and lists of hexes, in plain text, CSV, .xlsx or .ods."""
