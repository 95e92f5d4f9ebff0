"""Putting the features together, and running them under uvicorn."""
