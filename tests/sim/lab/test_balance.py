import math
from dataclasses import replace

import pytest
import trimesh
from pytest import approx

from support.building import block, scene
from support.designs import box, drawing, mesh_of, opened, saved
from tada.models.geometry.pose import Pose, from_degrees
from tada.models.pieces.catalogue import BUILT_IN
from tada.sim import stands
from tada.sim.lab import acrobat_map, poses
from tada.sim.lab.balance import support
from tada.sim.lab.experiments import quick_report
from tada.sim.lab.standing import standing_of


def atan(across, up):
    return math.degrees(math.atan2(across, up))


def test_a_block_tips_over_each_edge_and_corner():
    standing = standing_of(block(20, 30, 12))
    assert standing.tip_deg == approx(atan(6, 15), abs=0.01)
    assert [standing.tipping.tips_deg[way] for way in (0, 90, 180)] == approx(
        [atan(10, 15), atan(6, 15), atan(10, 15)], abs=0.01
    )
    assert standing.tipping.tips_deg[45] == approx(atan(6 * math.sqrt(2), 15), abs=0.01)


@pytest.mark.parametrize(
    ("solid", "changes", "tip"),
    [
        (trimesh.creation.cone(10, 40, sections=128), {}, atan(10, 10)),
        (trimesh.creation.cylinder(6, 30, sections=200), {}, atan(6, 15)),
        (mesh_of(box(70, 6, 5).rotate((0, 0, 33.5))), {}, atan(3, 2.5)),
        (mesh_of(box(20, 20, 20)), {"centre_of_mass_mm": (4, 0, 3)}, atan(6, 3)),
        (
            mesh_of(box(30, 30, 4, (-15, -15, 16)) + box(8, 8, 16, (-4, -4, 0))),
            {},
            atan(4, (3600 * 18 + 1024 * 8) / 4624),
        ),
    ],
    ids=["cone", "cylinder", "askew plank", "weighted cube", "table"],
)
def test_imported_solids_tip_as_geometry_says(tmp_path, solid, changes, tip):
    assert standing_of(opened(saved(tmp_path, solid), **changes)).tip_deg == approx(tip, abs=0.1)


@pytest.mark.parametrize(
    ("body", "tip"),
    [
        ('<polygon points="0,0 0,30 18,30"/>', atan(6, 10)),
        ('<rect width="20" height="40" rx="4"/>', atan(6, 20)),
        ('<circle r="15"/>', 0),
        ('<polygon points="0,0 20,0 20,40 8,40 0,39.95"/>', atan(10, 20)),  # it rocks onto a worn edge and stays
        ('<polygon points="0,0 20,0 20,40 0,39.95"/>', atan(10, 20)),  # drawn a little askew
    ],
)
def test_drawings_tip_as_geometry_says(tmp_path, body, tip):
    assert standing_of(opened(drawing(tmp_path, body), thickness_mm=40)).tip_deg == approx(tip, abs=0.75)


@pytest.mark.parametrize(
    ("name", "way", "tilt"), [("blue", 90, (-1, 0)), ("horse", 0, (0, 1)), ("horse", 180, (0, -1))]
)
def test_the_simulation_tips_within_a_degree_of_the_report(name, way, tilt):
    kind = replace(BUILT_IN[name], friction=10)
    tip = standing_of(kind).tipping.tips_deg[way]
    tilted = [scene((kind, (0, 0)), tilt_deg=(tilt[0] * angle, tilt[1] * angle)) for angle in (tip - 1, tip + 1)]
    assert [stands(each) for each in tilted] == [True, False]


def test_a_leaning_piece_does_not_stand(tmp_path):
    report = quick_report(opened(drawing(tmp_path, '<polygon points="0,30 8,30 28,0 20,0"/>')))
    assert (report.stands, report.tip_deg) == (False, 0)
    assert "does not stand" in str(report.warnings[0])


def test_the_support_area_follows_the_pose():
    standing = support(block(20, 30, 12), Pose((5, 7, 0)))
    assert sorted(standing.area) == [(-5, 1), (-5, 13), (15, 1), (15, 13)]
    assert (*standing.centre, standing.margin_mm) == approx((5, 7, 6))
    on_edge = support(block(20, 20, 12), Pose((0, 0, 0), from_degrees((0, 15, 0))))
    assert len(on_edge.area) == 2
    assert on_edge.margin_mm == approx(-math.sqrt(200) * math.sin(math.radians(30)))


def test_a_box_lands_by_the_solid_angles_of_its_faces():
    def share(a, b, distance):
        return math.atan(a * b / (distance * math.hypot(a, b, distance))) / math.pi

    found = {rest.name: rest.chance for rest in poses.rests_of(block(24, 20, 8)).poses}
    top = share(12, 4, 10)
    assert found == approx(
        {"flat": 2 * share(12, 10, 4), "side": 2 * share(10, 4, 12), "upright": top, "upside_down": top}
    )


def test_a_cylinder_has_three_poses_and_rolls_in_one(tmp_path):
    rests = poses.rests_of(opened(saved(tmp_path, trimesh.creation.cylinder(9, 24, sections=32)))).poses
    assert [rest.rolls for rest in rests] == [True, False, False]
    assert rests[0].chance == approx(12 / 15, abs=0.005)  # Archimedes: a band of a sphere is as large as it is high


def test_a_dropped_cube_lands_on_each_face_alike():
    cube, drops = block(16, 16, 16), 90
    rests = poses.rests_of(cube)
    names = [rests.poses[poses.drop(cube, rests, 1, number)].name for number in range(drops)]
    for name, chance in (("side", 4 / 6), ("upright", 1 / 6), ("upside_down", 1 / 6)):
        assert names.count(name) == approx(drops * chance, abs=3 * math.sqrt(drops * chance * (1 - chance)))


def test_where_an_acrobat_stands_on_a_light_table(tmp_path):
    table = opened(saved(tmp_path, box(80, 14, 2, (-40, -7, 10)) + box(10, 14, 10, (-5, -7, 0))))
    reach = 5 * (1 + table.mass_g / BUILT_IN["yellow"].mass_g)  # where their centre of mass passes the foot's edge
    spots = [(0, 0), (reach - 1, 0), (reach + 1, 0), (0, 6), (0, 20)]
    assert acrobat_map.letters_at(table, spots) == "oo!o."
    assert acrobat_map.letters_at(block(40, 10, 30), [(0, 16)]) == acrobat_map.FALLS


def test_the_best_spot_is_the_roomiest():
    footing = acrobat_map.AcrobatMap(tuple(range(7)), (-1, 0, 1), ("oxxooo.", "oxxooo.", "oxxooo!"))
    assert (footing.best_mm, footing.area_mm2) == ((4, 0), 12)
    assert replace(footing, rows=("x" * 7,) * 3).best_mm is None
