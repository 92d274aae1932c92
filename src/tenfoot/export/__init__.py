"""Charts and printed sheets, for the command line and the browser alike."""
