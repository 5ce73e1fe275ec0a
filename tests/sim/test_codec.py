from pathlib import Path

import numpy as np
import pytest

from tada.models.base.errors import BadInput
from tada.models.base.text import Text, Words, say
from tada.models.geometry.ray import Ray
from tada.sim.circus.live.commands import ActCommand
from tada.sim.leo.events import Played
from tada.sim.leo.parts import Card
from tada.sim.state.codec import from_json, from_tagged, tagged, to_json
from tada.sim.state.commands import Point


def test_named_tuples_travel_as_objects_and_numpys_numbers_as_numbers():
    event = Played(np.int64(3), Card("blue", np.int32(4)), 0, 4)
    assert tagged(event) == {"type": "played", "seat": 3, "card": {"colour": "blue", "steps": 4}, "start": 0, "end": 4}
    assert [type(each) for each in to_json([np.int64(3), np.float32(0.5)])] == [int, float]


def test_a_sentence_keeps_its_template_and_its_values():
    sentence = Text("{a} {b} {c} {d}", (("a", say("Leo")), ("b", [Words("cat", "고양이")]), ("c", 2), ("d", Path("x"))))
    sent = to_json(sentence)
    assert sent["values"] == {"a": to_json(say("Leo")), "b": [{"en": "cat", "ko": "고양이"}], "c": 2, "d": "x"}
    assert str(from_json(Text, sent)) == "Leo cat 2 x"


def test_reading_passes_over_unknown_keys_and_names_the_place_that_does_not_fit():
    ray = {"origin": [0, 0, 1], "way": [0, 1, 0]}
    assert from_tagged(ActCommand, {"do": "point", "ray": ray, "new": 1}, "do") == Point(Ray((0, 0, 1), (0, 1, 0)))
    for way in ([0, "1", 0], [0, True, 0], [0, float("inf"), 0], [0, 1]):
        with pytest.raises(BadInput, match=r"ray\.way"):
            from_tagged(ActCommand, {"do": "point", "ray": ray | {"way": way}}, "do")
