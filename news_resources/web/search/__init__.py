"""Evidence from the trusted domains, through a web search service."""
