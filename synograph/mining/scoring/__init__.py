"""Candidate pairs, their features, and the trees that give each its probability."""
