"""The local models, each loaded on first use."""
