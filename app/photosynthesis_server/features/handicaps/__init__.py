"""Even it out: looking up what is known of the people in a lobby."""
