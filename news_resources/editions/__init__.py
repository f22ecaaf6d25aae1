"""All that belongs to one country, read from one TOML file."""
