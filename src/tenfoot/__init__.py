"""Tenfoot."""
