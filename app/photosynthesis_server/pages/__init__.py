"""The browser client: its pages and files."""
