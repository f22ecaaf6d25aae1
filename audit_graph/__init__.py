"""The audit as a library: a story's sentences in, a checked article out."""
