"""The server: lobbies, games and the pages that show them. Its Python names are private."""
