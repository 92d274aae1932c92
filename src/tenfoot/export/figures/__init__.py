"""The kinds of chart, drawn as SVG. They know nothing of dice or rules, and all their lengths are in pixels."""
