"""The dare, the rivals' rings and the cues that are still to come, on phones."""

from support.browsers import SIDEWAYS, choose, hosting
from support.rooms import new_room


def test_two_phones_choose_the_dare_and_one_takes_it_while_the_other_looks_on(phone, tmp_path):
    with hosting(new_room(tmp_path, "circus", None, None, None, timed=False)) as host:
        mina = phone(webgl=True).join(host, "Mina")
        joon = phone(SIDEWAYS, "ko").join(host, "준호")
        joon.misses("dare")
        mina.tap("dare")
        joon.sees("[name=dare].on")
        mina.look("dare-lobby")
        mina.tap("remove-2")
        mina.until(lambda: "state" in mina.latest or mina.find("start").is_enabled())
        if "state" not in mina.latest:
            mina.tap("start")
        choose([mina, joon])
        for each in (mina, joon):
            each.tap("begin")
        mina.sees("[data-state=building]")
        mina.place("blue", 0, 10)
        mina.place("yellow", 0, 26)
        joon.sees("[name=watch-0] .running", "2")
        assert joon.find("[name=watch-0] .small-ring path").count() == 2
        joon.look("dare-rival")
        mina.tap("ta-da")
        mina.sees("dare-10", "+3")
        mina.look("dare-offer")
        mina.tap("dare-10")
        mina.until(lambda: mina.own["dare"]["lean_deg"] == 10)
        mina.sees("[data-stage=leaning]")
        joon.sees("[name=watch-0] .running", "5")
