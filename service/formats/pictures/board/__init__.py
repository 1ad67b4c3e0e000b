"""The picture of a hex map, from the ground up. `maps.map_svg` is the way in."""
