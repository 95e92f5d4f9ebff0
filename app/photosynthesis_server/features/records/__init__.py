"""Records: exporting and importing them, and every position in them."""
