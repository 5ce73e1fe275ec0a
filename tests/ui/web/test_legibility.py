"""Everything can be read: at five seats, with long names, in both languages and both engines, either way up."""

from contextlib import contextmanager
from dataclasses import replace

from support.browsers import hosting
from support.circus_window import hurry
from support.rooms import Device, new_room
from tada.sim.circus.game.performance import perform

OWN_NAME = "Maximiliane Wolfeschlegelsteinhausen III"
NAMES = ("김수한무거북이와두루미삼천갑자동방삭", "Grandmother Wilhelmina", "할머니")

# What lies over the middle of the ring, where an act stands.
OVER_THE_ACT = """() => {
    const [left, top] = camera.project([-60, 0, 90]);
    const [right, bottom] = camera.project([60, 0, 0]);
    const covers = (box) => box.left < right && box.right > left && box.top < bottom && box.bottom > top;
    const parts = [...document.querySelectorAll(".drawer, .cue, .key, .cards, .tray, .chip")];
    const over = parts.filter((part) => covers(part.getBoundingClientRect())).map((part) => part.className);
    return [...over.map((name) => `${name} covers the act`), ...(bottom - top < 70 ? ["the act is tiny"] : [])];
}"""
# Leo's head must be clear of the middle of every animal, or drawn before it.
OVER_AN_ANIMAL = """() => [...document.querySelectorAll(".place.open use")].flatMap((animal) => {
    const { x, y, width, height } = animal.getBoundingClientRect();
    const head = document.querySelector(".lion use");
    const { left, right, top, bottom } = head.getBoundingClientRect();
    const overlaps = left < x + width / 2 && x + width / 2 < right && top < y + height / 2 && y + height / 2 < bottom;
    return overlaps ? ["Leo covers an animal"] : [];
})"""
TILE_PLACES = """() => [
    `${document.documentElement.lang} ${innerWidth}`,
    [...document.querySelectorAll(".place")].map((at) => `${at.dataset.place} ${at.getAttribute("transform")}`).sort(),
]"""


@contextmanager
def five_seats(phone, room, people):
    """The phone is the host's, and has the first seat. It is in the lobby, and the game starts when the rest join."""
    with hosting(room) as host:
        phone.join(host, OWN_NAME)
        host.others = [host.call(lambda name=name: Device(room, name=name)) for name in people[:-1]]
        host.start = lambda: host.others.append(host.call(lambda: Device(room, name=people[-1])))
        yield host


def test_the_check_finds_what_is_clipped_or_covered(any_phone, tmp_path):
    def styled(what, style):
        any_phone.run("([what, style]) => { document.querySelector(what).style.cssText = style }", [what, style])
        return " ".join(any_phone.flaws())

    with hosting(new_room(tmp_path, "leo", None, None)) as host:
        any_phone.join(host, OWN_NAME).sees(".places", OWN_NAME)
        assert any_phone.flaws() == []
        assert "is clipped" in styled(".name", "width: 5em; overflow: hidden; white-space: nowrap")
        assert styled(".name", "") == ""
        assert "is covered" in styled("footer", "position: fixed; inset: 0; background: red; pointer-events: none")


def test_leo(any_phone, tmp_path):
    phone = any_phone
    variants = {"open_hands": True, "silent_morning": True, "last_tile": True, "advice": "one"}
    room = new_room(tmp_path, "leo", None, None, None, None, "expert", seed=3, **variants)
    with five_seats(phone, room, NAMES) as host:
        phone.sees(".places", NAMES[1])
        phone.look("leo-lobby")
        host.start()
        phone.sees(".hush:not(.ended)")
        phone.sees(".flag")
        paths = {}

        def path_has_moved():
            layout, places = phone.run(TILE_PLACES)
            return ["the path has moved"] * (paths.setdefault(layout, places) != places)

        phone.look("leo-morning", path_has_moved)
        match = room.driver.match

        def play_until(done):
            def play():
                while not done(match.view()):
                    seat = match.acting[0]
                    match.act(seat, min(match.legal_actions(seat), key=lambda action: action.get("steps", 0)))

            host.call(play)
            phone.until(lambda: phone.state["n"] == len(match.record.moves))
            phone.sees(".leo:not(.busy)")

        play_until(lambda view: view.turn == 1 and view.moves > 1 and view.phase == "day" and not view.silent)
        phone.sees(".note.meeting .whose", NAMES[0][:6])
        phone.sees('.mate.turn[data-seat="1"]')
        phone.sees("[name=ask-4]:disabled")  # only the player whose turn it is can spend the question
        phone.look("leo-meeting", lambda: phone.run(OVER_AN_ANIMAL) + path_has_moved())

        play_until(lambda view: view.phase == "night" and view.turn != 0)
        phone.sees(".note.night")
        assert phone.run("() => document.querySelectorAll('.mate.turn, .hand.turn').length") == 0
        phone.look("leo-night", path_has_moved)
        phone.tap("menu")
        phone.sees(".dialog .places", OWN_NAME)
        phone.look("menu")


def hand_in(match, seats):
    """Empty rings."""
    for seat in seats:
        match.act(seat, perform({}))


def test_the_circus(any_phone, tmp_path):
    phone = any_phone
    room = new_room(tmp_path, "circus", *[None] * 5)
    with five_seats(phone, room, (*NAMES, "Ava")) as host:
        host.start()
        phone.tap(".mine .allowed")
        phone.look("draft")
        match = room.driver.match

        def to_the_last_act():
            hurry(match, 2)
            while match.view().act < 3 or len(match.legal_actions(match.acting[0])) != 2 or match.acting != (4,):
                match.act(match.acting[0], (match.legal_actions(match.acting[0]) or [perform({})])[0])
            match.game.players[0] = replace(match.game.players[0], challenge="born-for-the-stage")
            hurry(match, 3)

        host.call(to_the_last_act)
        phone.sees("begin")
        phone.look("curtain")
        phone.tap("begin")
        phone.sees("[data-state=building]")
        phone.place("blue", 0, 10)
        phone.tap("more")
        act = room.driver.performances.live[0]
        wave, _hands_off, bow, _fanfare = act.log.cues
        act.log.cues = (wave.model_copy(update={"at_s": 0.0, "open_s": 110.0}), bow.model_copy(update={"at_s": 115.0}))
        phone.sees(".cue.open")

        def over_the_act():
            phone.spot(0, 0, 0)  # once the camera has come to rest
            return phone.run(OVER_THE_ACT)

        phone.look("cue-and-drawer", over_the_act)
        host.call(lambda: hand_in(match, [0]))
        phone.sees(".watching")
        phone.look("watching")
        host.call(lambda: hand_in(match, [1, 2, 3, 4]))
        phone.sees(".show")
        phone.look("show")
        phone.to_the_standings()
        phone.tap("continue")
        phone.sees(".ribbon", "A shared win")
        phone.look("finale")
