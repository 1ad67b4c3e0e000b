"""Answers that store nothing."""
