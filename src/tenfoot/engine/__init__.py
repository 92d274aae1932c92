"""Plays compiled rules on a world. It reads and writes no file, and words nothing."""
