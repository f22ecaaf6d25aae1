"""The reader: pages rendered on the server, with no script."""
