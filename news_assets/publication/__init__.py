"""From audits to published articles and outlet scores."""
