"""The table in a browser: a thin face on the campaign's commands and views."""
