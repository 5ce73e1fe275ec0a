"""Leo on phones."""

from support import hosts
from support.browsers import SIDEWAYS, hosting
from support.rooms import new_room
from tada.sim.games import ENTRIES
from tada.sim.room.room import Room
from tada.sim.turns import Autosaver


def turn_of(phones):
    """Whose turn it is, once every phone has heard the same."""
    phones[0].until(lambda: len({phone.state["n"] for phone in phones}) == 1)
    return next((phone for phone in phones if phone.state["legal"]), None)


def play(phone):
    """The longest step, or else the morning."""
    n, action = phone.state["n"], max(phone.state["legal"], key=lambda action: action.get("steps", 0))
    if action["do"] == "wake":
        phone.tap("wake")
    else:
        phone.tap(f"card-{action['colour']}-{action['steps']}")
        phone.tap("go")
    phone.until(lambda: phone.state["n"] > n)


def test_three_phones_play_the_hard_variants_to_the_end_through_a_killed_host(phone):
    with hosts.real_host("leo", "--players", 3, "--seed", 3, "--silent-morning", "--last-tile", "--path", 17) as host:
        mina = phone().join(host, "Mina", newcomer=True)
        joon = phone(SIDEWAYS, "ko").join(host, "준호", newcomer=True)
        ava = phone().join(host, "Ava")
        phones = [mina, joon, ava]
        for words in ("haircut", "Pick a card", "colour", "12 hours", "five days", "drum", "parrot", "last tile"):
            mina.sees(".lesson-words", words)
            mina.tap("lesson-next")
        joon.sees(".lesson")
        joon.look("leo-lesson")
        joon.tap("close")
        for each in phones:
            each.sees(".hush")
            assert each.find(".hand .step").count() == each.state["view"]["hand_sizes"][each.seat]
            assert each.find(".team .step:not(.back)").count() == 0 < each.find(".team .step.back").count()
        mina.tap(".hand .pick:last-child")
        mina.sees(".preview")
        mina.look("leo-preview")
        mina.tap(".preview ellipse")  # the landing plays the card too
        ava.sees(".note.meeting")
    # The host has been killed.
    ava.sees(".veil.lost")
    with hosts.real_host("leo", "--resume", port=None):
        for each in phones:
            each.misses(".veil")
        assert [(each.seat, each.state["n"]) for each in phones] == [(0, 1), (1, 1), (2, 1)]
        seen = set()
        while mover := turn_of(phones):
            view = mover.state["view"]
            if view["phase"] not in seen:
                seen.add(view["phase"])
                ava.sees(f".leo[data-phase={view['phase']}]:not(.busy)")
                assert ava.find(".place.open").count() == sum(tile is not None for tile in view["path"])
            play(mover)
        assert seen == {"day", "night"} and mina.state["over"]
        mina.sees(".ending", "Everyone wins" if mina.state["standing"]["won"] else "No haircut")
        joon.sees(".ending")
        joon.look("leo-ending")


def test_a_phone_that_hosts_sets_the_game_up_asks_a_bot_and_looks_again_on_resuming(phone, tmp_path):
    mina = phone(sound=True)
    with hosting(new_room(tmp_path, "leo", None, None)) as host:
        mina.join(host, "Mina")
        before = mina.table["options"]["trail"]

        def change(name):
            tables = len(mina.heard)
            mina.tap(name)
            mina.until(lambda: any(message["type"] == "table" for message in mina.heard[tables:]))

        mina.tap("variants")
        mina.misses("[name=advice]")  # there is no bot to ask
        mina.tap("close")
        for name in ("level-cub", "trail", "add-bot"):
            change(name)
        mina.tap("variants")
        change("advice")
        mina.look("leo-variants")
        mina.tap("close")
        assert mina.table["options"]["trail"] != before and mina.table["options"]["advice"] == "three"
        mina.tap("remove-1")
        mina.sees(".hand .pick")
        assert mina.find(".team .step:not(.back)").count() == 10
        mina.tap("ask-1")
        mina.sees(".note.answer", "I would play this card")
        mina.sees(".hand .marker")
        mina.until(lambda: mina.state["view"]["questions"] == 2)
        mina.look("leo-advice")
        match = host.room.driver.match

        def to_day_two():
            while match.view().day < 2 or match.acting != (0,) or match.view().phase != "day":
                match.act(match.acting[0], match.legal_actions(match.acting[0])[0])

        host.call(to_day_two)
    with hosting(Room.resuming(Autosaver(match, tmp_path), ENTRIES, tmp_path, staged=False)) as host:
        mina.latest.clear()
        mina.join(host, "Mina").sees("look")
        mina.look("leo-resumed")
        mina.misses(".recalled")
        mina.tap("look")
        mina.sees(".recalled")
        assert mina.find(".recalled").count() == len(mina.state["notes"]["look"])
        mina.tap("looked")
        mina.misses(".recalled")
        mina.page.reload()
        mina.sees(".note.turn")
