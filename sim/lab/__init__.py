"""Designers' experiments: how a prop balances, and how often a sloppy hand can build a scene."""
