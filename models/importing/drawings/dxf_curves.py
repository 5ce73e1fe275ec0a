"""The points along DXF entities, as rows of x, y and z in their block's coordinates."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
from ezdxf.math import Vec3, fit_points_to_cad_cv
from ezdxf.path import from_hatch
from scipy.interpolate import BSpline, make_interp_spline

from tada.models.geometry.pose import Array

_FACET_DEG = 1.0
_SAG = 4e-5  # of a curve's size: how far its facets may stray
_MOST_HALVINGS = 10
_CLOSED_OR_PERIODIC = 3  # bits of a spline's flags
_FRAME_VERTEX = 16  # a bit of a vertex's flags
_NO_POINTS = np.zeros((0, 3))


def line_points(entity: Any) -> Array:
    """None for an entity that is no line."""
    match entity.dxftype():
        case "LINE":
            return _rows([entity.dxf.start, entity.dxf.end])
        case "ARC" | "CIRCLE":
            start, end = (entity.dxf.start_angle, entity.dxf.end_angle) if entity.dxftype() == "ARC" else (0, 360)
            sweep = (end - start) % 360 or (360 if start != end else 0)
            return _rows(entity.vertices(np.linspace(start, start + sweep, 1 + math.ceil(sweep / _FACET_DEG))))
        case "ELLIPSE" if entity.dxf.major_axis.magnitude:
            return _rows(entity.flattening(_SAG * entity.dxf.major_axis.magnitude))
        case "SPLINE":
            tangents = [entity.dxf.get("start_tangent"), entity.dxf.get("end_tangent")]
            is_closed = bool(entity.dxf.flags & _CLOSED_OR_PERIODIC)
            return _spline_points(entity, entity.dxf.degree, entity.knots, tangents, is_closed)
        case "LWPOLYLINE" | "POLYLINE":
            return _polyline_points(entity)
    return _NO_POINTS


def line_width(entity: Any) -> float:
    if entity.dxftype() == "LWPOLYLINE":
        return float(entity.dxf.const_width or min((min(point[2:4]) for point in entity), default=0))
    return float(entity.dxf.default_start_width) if entity.dxftype() == "POLYLINE" else 0.0


def area_rings(entity: Any) -> list[Array]:
    """The rings round a hatch, a solid or a trace."""
    if entity.dxftype() != "HATCH":
        return [_rows(entity.wcs_vertices())]
    for path in entity.paths:
        if hasattr(path, "edges"):
            _straighten_splines(path)
    return [_path_points(path) for path in from_hatch(entity)]


def _rows(points: Iterable[Any]) -> Array:
    return np.array([Vec3(point).xyz for point in points]).reshape(-1, 3)


def _path_points(path: Any) -> Array:
    corners = _rows(path.control_vertices())
    size = np.ptp(corners, axis=0).max() if len(corners) else 0.0
    return _rows(path.flattening(_SAG * size)) if size else _NO_POINTS


def _straighten_splines(path: Any) -> None:
    """Replace each spline in the edge of a hatch with short lines, since ezdxf follows a periodic one wrongly."""
    edges = path.edges
    path.edges = []
    for edge in edges:
        if not hasattr(edge, "knot_values"):
            path.edges.append(edge)
            continue
        tangents = [edge.start_tangent, edge.end_tangent]
        points = _spline_points(edge, edge.degree, edge.knot_values, tangents, bool(edge.periodic))[:, :2]
        if path.edges and len(points):  # the edge may run against the rest of its path
            last = path.edges[-1].real_end_point
            if math.dist(last, points[-1]) < math.dist(last, points[0]):
                points = points[::-1]
        for start, end in zip(points[:-1].tolist(), points[1:].tolist(), strict=True):
            path.add_line(start, end)


def _polyline_points(polyline: Any) -> Array:
    if polyline.dxftype() == "POLYLINE":  # a smoothed one also lists the frame of its spline, which is not drawn
        polyline.vertices[:] = [vertex for vertex in polyline.vertices if not vertex.dxf.flags & _FRAME_VERTEX]
        corners = _rows(polyline.points_in_wcs())
    else:
        corners = _rows(polyline.vertices_in_wcs())
    if not polyline.has_arc:
        return np.vstack([corners, corners[:1]]) if polyline.is_closed else corners
    stretches = [corners[:1]]
    for stretch in map(line_points, polyline.virtual_entities()):
        # An arc always runs anticlockwise, whichever way the line goes.
        last = stretches[-1][-1]
        is_backward = math.dist(last, stretch[-1]) < math.dist(last, stretch[0])
        if len(stretch) > 1:
            stretches.append((stretch[::-1] if is_backward else stretch)[1:])
    return np.vstack(stretches)


def _spline_points(spline: Any, degree: int, knots: Iterable[float], tangents: list[Any], is_closed: bool) -> Array:
    """A spline, or a hatch's edge that is one, is given by control points, or else by points that it passes through."""
    controls = _rows(spline.control_points)
    if len(controls):
        points = _by_controls(controls, np.array(spline.weights), degree, np.array(list(knots)), is_closed)
    else:
        points = _through(_rows(spline.fit_points), tangents, is_closed)
    return np.vstack([points, points[:1]]) if is_closed else points


def _by_controls(controls: Array, weights: Array, degree: int, knots: Array, is_closed: bool) -> Array:
    """A rational B-spline. With n control points, it exists only between knots[degree] and knots[n].

    A periodic one repeats its first `degree` control points at its end. Some programs leave that to the reader, and
    give the knots of one period, or none.
    """
    count = len(controls)
    if count < 2:
        return _NO_POINTS
    weights = weights if len(weights) == count else np.ones(count)
    weighted = np.column_stack([controls * weights[:, None], weights])
    has_all_knots = len(knots) == count + degree + 1
    is_clamped = has_all_knots and knots[0] == knots[degree]
    is_repeated = count > degree and np.allclose(controls[:degree], controls[-degree:])
    if is_closed and not is_clamped and not is_repeated:
        steps = np.diff(knots) if len(knots) == count + 1 else np.ones(count)
        knots = np.cumsum([0, *steps[np.arange(-degree, count + degree) % count]])
        weighted = weighted[np.arange(count + degree) % count]
    elif is_closed and not has_all_knots:
        steps = np.diff(knots) if len(knots) == count - degree + 1 else np.ones(count - degree)
        knots = np.cumsum([0, *steps[np.arange(-degree, count) % len(steps)]])
    elif not has_all_knots:
        degree = min(degree, count - 1)
        knots = np.clip(np.arange(-degree, count + 1), 0, count - degree)
    curve = BSpline(knots.astype(float), weighted, degree)

    def at(parameters: Array) -> Array:
        rows: Array = curve(parameters)
        return rows[:, :3] / rows[:, 3:]

    return _flattened(at, np.unique(knots[degree : len(weighted) + 1]))


def _through(points: Array, tangents: list[Any], is_closed: bool) -> Array:
    """A cubic through the points, with the distance along their chords as its parameter, as CAD programs draw it."""
    if is_closed:
        points = np.vstack([points, points[:1]])
    if len(points):
        points = points[np.append(True, np.diff(points, axis=0).any(axis=1))]
    if len(points) < 3:
        return points
    if is_closed:
        chords = np.cumsum([0, *np.linalg.norm(np.diff(points, axis=0), axis=1)])
        return _flattened(make_interp_spline(chords, points, bc_type="periodic"), chords)
    fitted = fit_points_to_cad_cv(points, tangents if all(tangents) else None)
    return _by_controls(_rows(fitted.control_points), np.ones(0), fitted.degree, np.array(fitted.knots()), False)


def _flattened(curve: Callable[[Array], Array], breaks: Array) -> Array:
    """Points along a curve that is smooth between `breaks`. Each facet is halved until it lies close to the curve."""
    parameters = np.interp(np.arange(4 * len(breaks) - 3) / 4, np.arange(len(breaks)), breaks)
    points = curve(parameters)
    sag = 2 * _SAG * np.ptp(points, axis=0).max()
    for _ in range(_MOST_HALVINGS):
        middles = (parameters[:-1] + parameters[1:]) / 2
        strays = np.linalg.norm(curve(middles) - (points[:-1] + points[1:]) / 2, axis=1) > sag
        if not strays.any():
            break
        parameters = np.sort(np.append(parameters, middles[strays]))
        points = curve(parameters)
    return points
