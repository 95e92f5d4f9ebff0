"""The fault run: real games through two real servers while things break."""
