"""What the server answers, by kind: ways in, pages, previews and the JSON API."""
