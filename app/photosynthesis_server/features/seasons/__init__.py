"""A group's seasons: rounds, points, a final and a champion."""
