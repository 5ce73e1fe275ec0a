"""The states of a room and of a seat, and every way from one to another. What a table does not list is refused."""

from __future__ import annotations

from enum import Enum, StrEnum, auto


class RoomState(StrEnum):
    LOBBY = auto()  # the game, its options and its seats can be changed
    RESUMING = auto()  # a saved game, which has all of those already, waits for its people
    PLAYING = auto()
    FINISHED = auto()
    REPLAYING = auto()


class RoomEvent(Enum):
    START = auto()
    END = auto()
    PLAY_AGAIN = auto()
    WATCH = auto()


ROOM_TRANSITIONS = {
    RoomState.LOBBY: {RoomEvent.START: RoomState.PLAYING},
    RoomState.RESUMING: {RoomEvent.START: RoomState.PLAYING, RoomEvent.WATCH: RoomState.REPLAYING},
    RoomState.PLAYING: {RoomEvent.END: RoomState.FINISHED},
    RoomState.FINISHED: {RoomEvent.PLAY_AGAIN: RoomState.LOBBY, RoomEvent.WATCH: RoomState.REPLAYING},
    RoomState.REPLAYING: {RoomEvent.END: RoomState.REPLAYING, RoomEvent.WATCH: RoomState.REPLAYING},
}


class SeatState(StrEnum):
    OPEN = auto()  # it waits for someone to take it
    PLAYED = auto()  # by a person who is present
    AWAY = auto()  # it is kept for a person who is not
    COVERED = auto()  # a bot plays it until its person is back, or someone takes it
    LENT = auto()  # a bot plays it until it is handed back, however its person comes and goes
    BOT = auto()  # it is a bot's own


class SeatEvent(Enum):
    TAKE = auto()  # a person sits down, in place of whoever had it
    DROP = auto()  # its person is no longer present
    RETURN = auto()
    COVER = auto()
    LEND = auto()
    HAND_BACK = auto()
    FREE = auto()  # it is its person's no longer
    SEAT_BOT = auto()


SEAT_TRANSITIONS = {
    SeatState.OPEN: {
        SeatEvent.TAKE: SeatState.PLAYED,
        SeatEvent.COVER: SeatState.COVERED,
        SeatEvent.HAND_BACK: SeatState.OPEN,
        SeatEvent.FREE: SeatState.OPEN,
        SeatEvent.SEAT_BOT: SeatState.BOT,
    },
    SeatState.PLAYED: {
        SeatEvent.TAKE: SeatState.PLAYED,
        SeatEvent.DROP: SeatState.AWAY,
        SeatEvent.COVER: SeatState.LENT,
        SeatEvent.LEND: SeatState.LENT,
        SeatEvent.HAND_BACK: SeatState.PLAYED,
        SeatEvent.FREE: SeatState.OPEN,
    },
    SeatState.AWAY: {
        SeatEvent.TAKE: SeatState.PLAYED,
        SeatEvent.RETURN: SeatState.PLAYED,
        SeatEvent.COVER: SeatState.COVERED,
        SeatEvent.LEND: SeatState.LENT,
        SeatEvent.HAND_BACK: SeatState.AWAY,
        SeatEvent.FREE: SeatState.OPEN,
    },
    SeatState.COVERED: {
        SeatEvent.TAKE: SeatState.PLAYED,
        SeatEvent.RETURN: SeatState.PLAYED,
        SeatEvent.COVER: SeatState.COVERED,
        SeatEvent.HAND_BACK: SeatState.AWAY,
        SeatEvent.FREE: SeatState.COVERED,
    },
    SeatState.LENT: {
        SeatEvent.TAKE: SeatState.PLAYED,
        SeatEvent.COVER: SeatState.LENT,
        SeatEvent.HAND_BACK: SeatState.AWAY,
        SeatEvent.FREE: SeatState.COVERED,
    },
    SeatState.BOT: {
        SeatEvent.SEAT_BOT: SeatState.BOT,
    },
}
