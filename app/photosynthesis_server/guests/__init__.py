"""Guests: a name and secret tokens, with no account."""
