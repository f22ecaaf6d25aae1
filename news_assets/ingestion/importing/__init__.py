"""Takes in the files that people have: JSON Lines, CSV, xlsx and WARC."""
