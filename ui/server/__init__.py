"""Hosting a room on the network, and joining one."""
