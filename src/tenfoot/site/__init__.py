"""The table in a browser's worker, under Pyodide. The scripts that call this are in the project's site/ folder."""
