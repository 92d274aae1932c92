"""What the server answers, by kind: ways in, pages, previews, papers and the JSON API."""
