"""The dare, the rivals' rings and the cues that are still to come, on phones."""

from support.browsers import SIDEWAYS, choose, hosting
from support.rooms import new_room
from tada.sim.circus.live.dare import LEANING_S, RISING_S


def leans_deg(phone):
    """Every lean of its own table that it has been told of."""
    news = [message["acts"].get(str(phone.seat)) for message in phone.heard if message["type"] == "acts"]
    return [each["dare"]["lean_deg"] for each in news if each and each.get("dare")]


def test_two_phones_choose_the_dare_and_one_takes_it_while_the_other_looks_on(phone, tmp_path):
    with hosting(new_room(tmp_path, "circus", None, None, None, timed=False)) as host:
        mina = phone(sound=True).join(host, "Mina")
        joon = phone(SIDEWAYS, "ko").join(host, "준호")
        joon.misses("dare")
        mina.tap("dare")
        joon.sees("[name=dare].on")
        mina.look("dare-lobby")
        mina.tap("remove-2")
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
        mina.until(lambda: host.skip(0.5) or mina.own["dare"])
        mina.sees("dare-10", "+3")
        mina.look("dare-offer")
        mina.tap("dare-10")
        mina.sees("[data-stage=leaning]")
        host.skip(RISING_S)
        mina.until(lambda: 10 in leans_deg(mina))
        host.skip(LEANING_S)
        joon.sees("[name=watch-0] .running", "5")
