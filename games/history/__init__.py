"""Reading matches back, always through the gate for secrets."""
