"""The formula language: its kinds of value, its tables and functions, and its compiler."""
