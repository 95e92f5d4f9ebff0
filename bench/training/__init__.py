"""Self-play training of the bots' networks: `python -m bench.training --help`."""
