"""Pointing at a ring with no window: rays from an eye where the game's camera is."""

import math

import numpy as np

from tada.models.geometry.ray import Ray

PIXELS_PER_RADIAN = 720 / (2 * math.tan(math.radians(15)))  # in a window 720 high


def eye(pitch_deg=15, yaw_deg=0, distance=450, target=(0, 0, 39)):
    pitch, yaw = math.radians(pitch_deg), math.radians(yaw_deg)
    back = (math.sin(yaw) * math.cos(pitch), -math.cos(yaw) * math.cos(pitch), math.sin(pitch))
    return tuple(np.add(target, np.multiply(back, distance)).tolist())


FRONT = eye()


def ray_to(point, origin=FRONT):
    way = np.subtract(point, origin)
    return Ray(origin, tuple((way / np.linalg.norm(way)).tolist()))


def pixels_between(ray, point):
    return math.dist(ray.way, ray_to(point, ray.origin).way) * PIXELS_PER_RADIAN
