"""House rules that travel in a link."""
