"""REST, MCP and the reader's pages, over one set of queries."""
