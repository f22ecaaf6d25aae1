"""An invented country's outlets, served on loopback for the real crawler to read."""
