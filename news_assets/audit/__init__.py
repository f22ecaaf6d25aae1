"""From stories to candidates and their audits."""
