"""A real host on loopback."""

import json
import random
import signal
import socket
import subprocess
import time
import urllib.error
import urllib.request
from types import SimpleNamespace

import psutil
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from support.browsers import hosting
from support.hosts import Host, Phone, begin, draft, jittery_proxy, real_host
from support.rooms import new_room, ray_to
from tada.models.base.errors import BadInput
from tada.sim.games import GAMES
from tada.sim.leo.hosted import LeoDriver
from tada.sim.turns import load_match
from tada.ui.server import addresses, limits

BROWSER = urllib.request.build_opener(urllib.request.ProxyHandler({}))


@pytest.fixture
def leo():
    with real_host("leo", "--players", "Mina,준호", "--seed", 3) as host:
        yield host


def play_leo(phones, moves=999):
    for phone in phones:
        phone.until(lambda phone=phone: "state" in phone.latest)
    while not phones[0].state["over"] and phones[0].state["n"] < moves:
        for phone in phones:
            phone.listen(0.005)
            if phone.state["legal"] and phone.state["n"] < moves:
                phone.act(phone.state["legal"][0])


def is_closed(phone):
    with pytest.raises(ConnectionClosed):
        phone.until(lambda: False)
    return True


def test_leo_is_played_to_its_end_and_the_host_listens_only_where_it_was_told(leo, home):
    listening = [c.laddr for c in psutil.Process(leo.process.pid).net_connections() if c.status == "LISTEN"]
    assert listening == [("127.0.0.1", leo.port)]
    phones = [leo.phone(name, wants=[]) for name in ("준호", "Mina")]
    assert [phone.seat for phone in phones] == [1, 0]
    play_leo(phones)
    (save,) = (home / "saves").glob("*.json")
    assert load_match(save, GAMES).over
    assert phones[0].welcome["token"] not in "".join(path.read_text("utf-8") for path in home.rglob("*.json"))
    leo.process.send_signal(signal.SIGINT)
    assert leo.process.wait(30) == 0


def test_bad_clients_are_turned_away_and_the_others_play_on(leo):
    phones = [leo.phone("Mina"), leo.phone("준호")]
    for origin in ("http://example.invalid", "null", f"http://127.0.0.1:{leo.port + 1}", "http://["):
        with pytest.raises(InvalidStatus, match="403"):
            leo.connect(origin=origin)
    leo.connect(origin=leo.url.rstrip("/")).close()

    rude = leo.phone("Rude")
    for junk in ("{", b"\x00\x01", "[" * 4000, '{"type": "act", "n": NaN, "action": {}}', '{"type": "\\ud800"}'):
        rude.latest.pop("error", None)
        rude.socket.send(junk)
        rude.until(lambda: "error" in rude.latest)
        assert rude.error["code"] == "malformed"
    rude.socket.send(json.dumps({"type": "ping", "padding": "x" * 5000}))
    assert is_closed(rude)

    flood = leo.phone("Flood")
    with pytest.raises(ConnectionClosed):
        for _ in range(5000):
            flood.send("ping")
        flood.until(lambda: False)

    for path in ("../__init__.py", "%2e%2e/app.py", "index.html/..%2f..%2fapp.py"):
        with pytest.raises(urllib.error.HTTPError, match="404"):
            BROWSER.open(leo.url + path)
    assert "default-src 'self'" in BROWSER.open(leo.url).headers["Content-Security-Policy"]
    play_leo(phones, moves=3)


def test_wrong_codes_are_slowed_across_sockets_and_tokens_are_not(leo):
    mina, start = leo.phone("Mina"), time.monotonic()
    guesses = [Phone(leo.connect()) for _ in range(4)]
    for guess in guesses:
        guess.send("join", protocol=1, code="AAAAAA", name="Guess")
    assert leo.phone(token=mina.welcome["token"]).seat == 0
    for guess in guesses:
        guess.until(lambda guess=guess: "error" in guess.latest)
    assert {guess.error["code"] for guess in guesses} == {"wrong_code"}
    assert time.monotonic() - start >= 0.25 + 0.5 + 1


def test_a_killed_host_resumes_with_its_rings_and_the_phones_find_their_seats(home):
    with real_host("circus", "--players", 2, "--seed", 1) as host:
        phones = [host.phone("Mina"), host.phone("Joon")]
        draft(phones)
        begin(phones)
        for phone, x in zip(phones, (-20, 30), strict=True):
            phone.hand("grab", name="blue1", at=[*phone.own["poses"]["blue1"][:2], 12])
            phone.hand("point", ray=ray_to(x, 0, 12))
            phone.hand("release")
        (save,) = (home / "saves").glob("*.json")
        phones[0].until(
            lambda: [turn["time_s"] > 3 for turn in json.loads(save.read_bytes())["unfinished"]] == [True] * 2
        )
        killed_at_s = phones[0].own["time_s"]
        host.process.kill()
        host.process.wait()
    with real_host("circus", "--resume", port=None) as again:
        assert (again.url, again.code) == (host.url, host.code)
        back = [again.phone(token=phone.welcome["token"]) for phone in reversed(phones)]
        for phone, seat, x in zip(back, (1, 0), (30, -20), strict=True):
            phone.until(lambda phone=phone: phone.own)
            assert (phone.seat, phone.own["poses"]["blue1"][:2]) == (seat, pytest.approx([x, 0], abs=0.5))
            assert max(3, killed_at_s - 4) < phone.own["time_s"] < killed_at_s + 2


def test_a_thousand_drops_and_returns_lose_no_seat_and_no_move():
    chance = random.Random(11)
    with real_host("leo", "--players", 5, "--seed", 5) as host:
        phones = [host.phone(f"P{number}") for number in range(5)]
        moves = 0
        for _ in range(200):
            for seat in chance.sample(range(5), 5):
                old = phones[seat]
                how = chance.choice(("closes", "vanishes", "is still open"))
                if how == "closes":
                    old.socket.close()
                elif how == "vanishes":
                    old.socket.socket.shutdown(socket.SHUT_RDWR)
                phones[seat] = Phone(host.connect())
                phones[seat].send("join", protocol=1, token=old.welcome["token"], wants=["table"])
            for seat, phone in enumerate(phones):
                phone.until(lambda phone=phone: "state" in phone.latest)
                assert (phone.seat, phone.state["n"]) == (seat, moves)
            mover = next((phone for phone in phones if phone.state["legal"]), None)
            if mover and chance.random() < 0.1:
                mover.act(mover.state["legal"][0])
                moves += 1
        phones[0].until(lambda: phones[0].table["halt"] is None)
        assert moves > 10 and all(seat["here"] for seat in phones[0].table["seats"])
        assert psutil.Process(host.process.pid).num_fds() < 60


def test_the_terminal_lets_a_lone_player_back_in_from_another_browser():
    with real_host("leo", "--players", "Mina", "--bots", 1, stdin=subprocess.PIPE, stderr=subprocess.PIPE) as host:
        old = host.phone("Mina")
        old.send("presence", hidden=True)
        old.until(lambda: "table" in old.latest and not old.table["seats"][0]["here"])
        new = host.phone("Mina")
        for typed, done in (("n\n", lambda: "notice" in new.latest), ("\n", lambda: new.seat == 0)):
            assert "asks for Mina's seat" in host.process.stderr.readline() and new.seat is None
            print(typed, end="", file=host.process.stdin, flush=True)
            new.until(done)
            new.send("sit", seat=0)


def test_a_host_that_cannot_save_tells_the_terminal_and_every_player_and_exits_with_2(home):
    home.mkdir()
    (home / "saves").write_text("a file in the way")
    (home / "hosted").write_text("and another")
    with real_host("leo", "--players", 2, stderr=subprocess.PIPE) as host:
        phones = [host.phone("Mina"), host.phone("Joon")]
        play_leo(phones, moves=2)
        assert all("could not be saved" in phone.table["unsaved"]["template"] for phone in phones)
        phones[0].until(lambda: "notice" in phones[0].latest)
        host.process.send_signal(signal.SIGINT)
        assert host.process.wait(30) == 2
        said = host.process.stderr.read()
    assert all(words in said for words in ("You can play on", "keys could not be saved", "latest moves are lost"))


def test_a_fault_of_the_hosts_own_stops_the_game_and_not_the_host(tmp_path, monkeypatch):
    with hosting(new_room(tmp_path, "leo", "random", None, starter=0)) as served:
        host = Host(served.url, served.code)
        with host.sockets, monkeypatch.context() as patch:
            patch.setattr(LeoDriver, "decide", lambda driver, seat: 1 / 0)
            patch.setattr(LeoDriver, "request", lambda driver, session, request: [][0])
            mina = host.phone("Mina")
            mina.until(lambda: "table" in mina.latest and mina.table["trouble"])
            mina.send("ask", bot=0)
            mina.until(lambda: "error" in mina.latest)
            assert (mina.table["trouble"]["values"], mina.error["code"]) == ({"reason": "ZeroDivisionError"}, "failed")
            patch.undo()
            mina.send("retry")
            mina.until(lambda: mina.state["n"] == 1)


def test_a_port_that_is_taken_and_other_bad_flags_are_one_line(tada):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        for flags, words in (
            (["--port", taken.getsockname()[1]], "cannot listen on 127.0.0.1"),
            (["--port", 70000], "--port"),
            (["--players", 9], "--players"),
            (["--resume"], "no unfinished game"),
        ):
            ran = tada("host", "leo", "--no-window", "--bind", "127.0.0.1", *flags)
            assert (ran.status, ran.out, ran.err.count("\n")) == (2, "", 1) and words in ran.err


@pytest.mark.parametrize(
    ("typed", "url", "code"),
    [
        (" 127.0.0.1 ", "http://127.0.0.1:8123/", None),
        ("localhost:9000", "http://localhost:9000/", None),
        ("HTTP://127.0.0.1:8123/#K7M2QX", "http://127.0.0.1:8123/", "K7M2QX"),
        ("https://localhost/tada", "https://localhost/tada/", None),
        ("[::1]:81/", "http://[::1]:81/", None),
    ],
)
def test_an_address_is_read_as_people_type_it(typed, url, code):
    assert addresses.read_address(typed) == (url, code)


@pytest.mark.parametrize("typed", ["", "ftp://localhost", "localhost:port", "two words", "http://["])
def test_what_is_no_address_is_refused(typed):
    with pytest.raises(BadInput, match="not an address"):
        addresses.read_address(typed)


def test_the_address_in_use_comes_first_and_then_the_home_network(monkeypatch):
    def adapter(name, *ips):
        return SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip) for ip in ips])

    found = [adapter("lo", "127.0.0.1")]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: found)
    monkeypatch.setattr(addresses, "default_route_address", lambda: None)
    assert addresses.own_addresses() == ["127.0.0.1"]
    found += [adapter("VirtualBox Host-Only Ethernet Adapter", "192.168.56.1"), adapter("eth0", "169.254.3.3")]
    found += [adapter("Wi-Fi", ("fe80::1", 0, 0), "10.0.0.7")]
    assert addresses.own_addresses() == ["10.0.0.7", "192.168.56.1"]
    found += [adapter("Ethernet, unplugged", "192.168.0.9"), adapter("WireGuard Tunnel", "10.8.0.2")]
    for in_use, first in (("10.0.0.7", "10.0.0.7"), ("192.168.56.1", "192.168.56.1"), ("10.8.0.2", "192.168.0.9")):
        monkeypatch.setattr(addresses, "default_route_address", lambda in_use=in_use: in_use)
        assert addresses.own_addresses()[0] == first


def test_a_reader_that_stalls_is_dropped_and_the_others_play_on(tmp_path, monkeypatch):
    with hosting(new_room(tmp_path, "leo", None, None, seed=3)) as served:
        host = Host(served.url, served.code)
        with host.sockets:
            phones = [host.phone("Mina"), host.phone("준호")]
            monkeypatch.setattr(limits, "HEARTBEAT_S", 1.5)  # for the next connection only
            tiny = socket.socket()
            tiny.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
            tiny.connect(("127.0.0.1", host.port))
            stalled = Phone(host.connect(sock=tiny, max_queue=1))  # it takes one message, and then not even a ping
            stalled.send("join", protocol=1, code=host.code, name="Stalled", wants=["table"])
            phones[0].until(lambda: any(message.get("onlookers") for message in phones[0].heard))
            play_leo(phones, moves=6)
            phones[0].until(lambda: phones[0].table["onlookers"] == 0)
            play_leo(phones, moves=7)


def has_set_down(act, name):
    return name not in act["backstage"] and not act["held"] and act["is_read"]


def test_the_same_drags_build_the_same_tower_through_a_slow_and_jittery_network():
    """Each phone replays one recording of a finger, on its own clock, and looks at nothing while it drags."""
    with real_host("circus", "--players", 2, "--seed", 1) as host, jittery_proxy(host.port, 0.15) as port:
        far = Host(f"http://127.0.0.1:{port}/", host.code)
        with far.sockets:
            phones = [host.phone("Near"), far.phone("Far")]
            draft(phones)
            begin(phones)
            for name, z in (("blue1", 12), ("yellow1", 24)):
                starts = [phone.own["poses"][name][:2] for phone in phones]
                for phone, (x, y) in zip(phones, starts, strict=True):
                    phone.hand("grab", name=name, at=[x, y - 5, 12])
                for step in range(1, 31):
                    for phone, (x, y) in zip(phones, starts, strict=True):
                        t = step / 30
                        phone.hand("point", ray=ray_to(x + (10 - x) * t, (y - 5) * (1 - t) - 5 * t, 12 + (z - 12) * t))
                    time.sleep(1 / 30)
                for phone in phones:
                    phone.hand("release")
                for phone in phones:
                    phone.until(lambda phone=phone, name=name: has_set_down(phone.own, name))
            for phone in phones:
                phone.until(lambda phone=phone: phone.own["sheet"]["awards"][1:])
                assert phone.own["poses"]["blue1"][:3] == pytest.approx([10, 0, 0], abs=0.3)
                assert phone.own["poses"]["yellow1"][:3] == pytest.approx([10, 0, 24], abs=0.3)
