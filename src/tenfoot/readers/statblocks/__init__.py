"""Reads pasted stat blocks, in any old-school dialect.

`tidying` gives the text one layout, and `transposing` puts each label of a table before its value. `fields`
finds runs of `labels` and values, and `passages` keeps the runs that are stat blocks. `names` looks around
each for its name and prose, `columns` parts the monsters that share one, and `assembly` hands each value to
the grammar for its kind.
"""
