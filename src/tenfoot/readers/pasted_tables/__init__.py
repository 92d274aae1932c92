"""Reads random tables as people print and paste them.

`cells` makes plain lines of a paste, and `lines` says what each looks like. `finding_tables` gathers them into tables,
`columns` sorts out which columns are rolled on, and `reader` names each table and checks its numbers.
"""
