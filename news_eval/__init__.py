"""Quality measures that users can run on their own data."""
