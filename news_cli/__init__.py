"""The `contraste` command: it parses, calls and prints."""
