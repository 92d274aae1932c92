"""Events, results and rules, put into words."""
