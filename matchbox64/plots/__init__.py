"""Results as PNG or SVG pictures. matplotlib is slow to load, so import these only to draw."""
