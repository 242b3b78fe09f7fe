"""Prove that each index of a tree names only files that a client can fetch, with the right bytes."""
