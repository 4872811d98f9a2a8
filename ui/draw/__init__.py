"""SVG drawings, for both the commands and the pages."""
