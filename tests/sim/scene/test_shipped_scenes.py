import pytest

from tada.scenes import FOLDER, scene_files
from tada.sim import check, load_scene


@pytest.mark.parametrize("path", scene_files(), ids=lambda path: str(path.relative_to(FOLDER)))
def test_scene(path):
    assert not check(path)


def test_there_are_standing_and_falling_scenes_with_titles_in_both_languages():
    scenes = [load_scene(path) for path in scene_files()]
    assert len(scenes) >= 20
    assert {scene.expect.stable for scene in scenes} >= {True, False}
    assert all(scene.title and scene.title.ko for scene in scenes)
