"""The engine that needs no LLM. It picks and trims the outlets' sentences, and writes none of its own."""
