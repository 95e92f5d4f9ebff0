"""Guests: a name, devices, and ways to get back in, with no account."""
