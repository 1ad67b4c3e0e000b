"""Webhooks: making them, and sending each what it is due."""
