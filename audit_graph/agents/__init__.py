"""The six agents: the rules that hold whichever engine proposes."""
