"""The load benchmark: `python -m bench.load`. `docs/performance.md` describes it."""
