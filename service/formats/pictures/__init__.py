"""Pictures. Everything is drawn as SVG, and a PNG is that same SVG in pixels."""
