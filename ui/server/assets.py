"""What the page needs beside its own files."""

from __future__ import annotations

from aiohttp import web

from tada.sim.room.room import Room


def add_routes(app: web.Application, room: Room) -> None:
    """Routes that are made from the room's games."""
