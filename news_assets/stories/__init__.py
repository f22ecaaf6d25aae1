"""From articles to stories and their voices."""
