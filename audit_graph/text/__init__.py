"""Plain text tools. What depends on a language is data in `languages/`."""
