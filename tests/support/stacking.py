"""Stacking with the mouse, off screen."""

from support.screens import room_of
from tada.models.pieces.kind import ACROBATS


def live(player):
    screen = player.app.screen
    return getattr(screen, "part", screen).workbench


def spot(player, point):
    return player.app.on_canvas(point, live(player).view.root)


def centre(player, name):
    return live(player).view.centre_of(name)


def front_of(player, name):
    """A point on a piece's front face, in line with its centre."""
    x, y, z = centre(player, name)
    z += 6 * (live(player).view.pieces[name].kind.role in ACROBATS)  # its face, which a row in front does not hide
    return spot(player, (x, y - live(player).view.pieces[name].kind.shape.size[1] / 2, z))


def carry_to(player, point):
    player.move(*spot(player, point))
    player.wait(0.8)


def rest(player):
    ring = getattr(live(player), "ring", None) or live_ring(player.app.screen)
    player.until(lambda: ring.settled)
    player.wait()


def drag(player, name, x, z):
    """Drag a piece to x, pointing at the height z in the act's plane, and let go."""
    player.move(*front_of(player, name))
    player.send("press", "left")
    carry_to(player, (x, -5, z))
    player.send("release", "left")
    rest(player)


def bring(player, kind, x, z=12):
    player.point_at(f"tray-{kind}")
    player.send("press", "left")
    carry_to(player, (x, 0, z))
    player.send("release", "left")
    rest(player)


def lift(player, name):
    player.move(*front_of(player, name))
    player.click()
    player.wait(0.5)


def live_ring(table):
    return room_of(table).driver.performances.live[table.part.seat].ring
