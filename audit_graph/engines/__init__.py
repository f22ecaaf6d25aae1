"""Who proposes what the agents then check."""
