"""The queries behind REST, MCP and the pages."""
