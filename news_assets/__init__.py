"""The Dagster pipeline. Each stage has a thin `assets.py` beside the functions that do the work."""
