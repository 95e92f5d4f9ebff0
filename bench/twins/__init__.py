"""The browser's bots beside the engine's."""
