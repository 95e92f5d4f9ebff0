"""Makes the practice page's puzzles: `python -m scripts.puzzles`."""
