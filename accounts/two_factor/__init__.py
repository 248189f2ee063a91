"""Two-factor log-in for staff: allauth's, with codes from an app and for recovery."""
