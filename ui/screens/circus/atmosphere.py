"""The band, the lights and the crowd, as they follow the acts that are on."""

from __future__ import annotations

import math
from collections.abc import Sequence

from tada.sim.circus.box.cues import MUSIC_S
from tada.sim.circus.live.act_state import ActState
from tada.sim.circus.live.collapse import CRASH_MM_S
from tada.sim.circus.live.dare import DareStage
from tada.ui.screens.circus import music
from tada.ui.screens.circus.screen import CircusScreen
from tada.ui.screens.circus.sounds import SOUNDS

_CALM = 0.4  # three acrobats, one on another, get no drum roll
_GASPS_APART_S = 2.5


def urgency(act_state: ActState) -> float:
    """From 0 to 1, through the last ten seconds."""
    if act_state.state != "building" or act_state.left_s is None:
        return 0.0
    return max(0.0, 1 - act_state.left_s / music.CLIMAX_S)


class Atmosphere:
    def __init__(self, screen: CircusScreen) -> None:
        self._screen = screen
        self._heard_s = math.inf
        self._roll = 0.0
        self._gasped_s = -math.inf
        self._dare_stages: dict[int, DareStage] = {}

    def follow(self, seats: Sequence[int], lead: ActState, gloom: float, seconds: float, *, band: bool) -> None:
        """The `seats` are in the spotlight, and the `band` keeps time with `lead`."""
        screen = self._screen
        top = screen.top
        app = screen.app
        acts = [screen.feed.acts[seat] for seat in seats if seat in screen.feed.acts]
        peril = max(
            (act_state.peril for act_state in acts if act_state.state in ("building", "letting go")), default=0.0
        )
        is_hushed = self._follow_dares(seats)
        if is_hushed:
            peril = 1.0
        top.theatre.crowd.peril = peril
        self._roll += (max(0.0, (peril - _CALM) / (1 - _CALM)) - self._roll) * min(1.0, 3 * seconds)
        rush = urgency(lead)
        flare = (lead.left_s or 0.0) % 1  # the house lights flare on each second, and fade
        dimmed_by_the_clock = min(1.0, 4 * rush) * (0.35 + 0.5 * rush) * (1 - 0.6 * flare**2)
        gloom += (0.92 - gloom) * max(0.35 * self._roll, dimmed_by_the_clock)
        middle = top.light(seats, max((act_state.height_mm for act_state in acts), default=0.0), gloom)
        top.beams.sweep(middle, rush, lead.time_s)
        crashed = any(hit.speed_mm_s > CRASH_MM_S for seat in seats for hit in screen.feed.impacts.get(seat, ()))
        if crashed and app.time_s > self._gasped_s + _GASPS_APART_S:
            self._gasped_s = app.time_s
            app.sound.play(music.gasp, 0.45)
        if band and not is_hushed:
            self._play(seats, lead, rush)
        else:
            app.sound.music(None)
        self._heard_s = lead.time_s

    def _follow_dares(self, seats: Sequence[int]) -> bool:
        """Sound each stage as it begins. Returns whether the crowd is holding its breath."""
        screen = self._screen
        dares = {seat: act.dare for seat, act in screen.feed.acts.items() if seat in seats and act.dare}
        for seat, dare in dares.items():
            if dare.stage != self._dare_stages.get(seat):
                screen.top.theatre.cheer(float(dare.stage == "stood"))
                if dare.sound and (dare.stage != "leaning" or screen.client.status.speed == 1):
                    screen.app.sound.play(SOUNDS[dare.sound.name], dare.sound.volume)
        self._dare_stages = {seat: dare.stage for seat, dare in dares.items()}
        return "leaning" in self._dare_stages.values()

    def _play(self, seats: Sequence[int], lead: ActState, rush: float) -> None:
        screen = self._screen
        sound = screen.app.sound
        cards = (screen.view.players[seat].challenge for seat in seats)
        is_a_cue = any(cue.sound == "drum_roll" for card in cards if card for cue in screen.box.challenges[card].cues)
        roll = 0.0 if is_a_cue else round(0.55 * self._roll, 2)
        over = {music.suspense: (lead.time_s, roll), music.climax: (rush * music.CLIMAX_S, 0.6 * (0 < rush < 0.99))}
        sound.music(
            music.galop, lead.time_s + MUSIC_S - (lead.limit_s or MUSIC_S), 0.35 - 0.2 * roll + 0.15 * rush, over
        )
        if lead.cue and self._heard_s < lead.cue.cue.at_s <= lead.time_s:
            sound.play(music.CUE_SOUNDS[lead.cue.cue.sound], 0.8)
