"""Web Push: telling people of their turns and results while the page is closed."""
