"""Files past each limit on imports, with words of the refusal. Each is made at 1 or more times its least size."""

import io
import json
import random
import zipfile


def svg(body):
    page = 'width="100mm" height="100mm" viewBox="0 0 100 100"'
    return f'<svg xmlns="http://www.w3.org/2000/svg" {page}>{body}</svg>'.encode()


def scribble(corners, shape="polygon"):
    dice = random.Random(0)
    points = " ".join(f"{dice.uniform(0, 100):.1f},{dice.uniform(0, 100):.1f}" for _ in range(corners))
    return svg(f'<{shape} points="{points}"/>')


def zipped(model):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("3D/3dmodel.model", f"<model>{model}</model>")
    return data.getvalue()


def morphs(count):
    primitive = {"attributes": {"POSITION": 0}, "indices": 1, "targets": [{"POSITION": 0}] * count}
    accessors = [{"count": n, "type": kind, "componentType": 5126} for n, kind in ((3_000_000, "VEC3"), (3, "SCALAR"))]
    return json.dumps(
        {"accessors": accessors, "meshes": [{"primitives": [primitive], "weights": [1] * count}]}
    ).encode()


def dxf(entities):
    return f"0\nSECTION\n2\nENTITIES\n{entities}0\nENDSEC\n0\nEOF\n".encode()


PLY = "ply\nformat ascii 1.0\nelement vertex {}\nproperty float x\nelement face 1\nend_header\n"
JUNK = {
    "unpacked.3mf": (lambda n: zipped("<a/>" * 3_000_000 * n), "unpacks to"),
    "tags.3mf": (lambda n: zipped("<a/>" * 190_000 * n + "<b/>" * 20_000), "over 200,000 tags"),
    "deep.3mf": (lambda n: zipped("<a>" * 2000 * n), "nested over 1,000 deep"),
    "tags.svg": (lambda n: svg("<a/>" * 700_000 * n), "over 200,000 tags"),
    "deep.svg": (lambda n: svg("<g>" * 19_000 * n), "nested over 1,000 deep"),
    "attributes.svg": (lambda n: svg("<g " + " ".join(f'a{i}=""' for i in range(2000 * n**3)) + "/>"), "attributes"),
    "rules.svg": (lambda n: svg(f"<style>{'g{fill:red}' * 200_000 * n}</style>"), "style rules"),
    "matches.svg": (lambda n: svg(f"<style>{'*{fill:red}' * 1000 * n}</style>{'<g/>' * 9000}"), "style rules"),
    "selector.svg": (
        lambda n: svg(f"<style>x {'g ' * 20 * n}{{fill:red}}</style>{'<g>' * 300}{'</g>' * 300}"),
        "style rules",
    ),
    "steps.svg": (lambda n: svg(f'<path d="M0 0{"h1" * 1_400_000 * n}"/>'), "over 20,000 curves"),
    "tangle.svg": (lambda n: scribble(10_000 * n), "cross over"),
    "tangled-line.svg": (lambda n: scribble(10_000 * n, 'polyline fill="none" stroke="red"'), "cross over"),
    "entities.dxf": (lambda n: dxf("0\nLINE\n" * (95_000 * n + 10_000)), "over 100,000 curves"),
    "lines.dxf": (lambda n: dxf("999\n\n" * (400_000 * n + 700_000)), "lines"),
    "values.gltf": (lambda n: b'{"x":[' + b"{}," * (1_300_000 * n + 800_000) + b"{}]}", "values"),
    "morphs.gltf": (lambda n: morphs(100 * n), "values"),
    "lines.obj": (lambda n: b"\n" * (4_000_000 * n + 7_000_000), "lines"),
    "rows.ply": (lambda n: PLY.format(10**9 * n).encode(), "lines"),
}
