"""The pages that belong to no other feature, and what every page needs to know."""
