"""What real phones do, and a desktop's browser does not."""

import io
import re
from pathlib import Path

from PIL import Image

from support.browsers import hosting
from support.rooms import new_room

WEB = Path(__file__).parents[3] / "ui/web"

# Loopback counts as secure, so it has what a page on plain HTTP lacks.
ON_PLAIN_HTTP = "delete Navigator.prototype.wakeLock"
AS_AN_IPHONE = """
    Object.defineProperty(navigator, "vendor", { value: "Apple Computer, Inc." });
    Object.defineProperty(navigator, "audioSession", { value: { type: "auto" } });
"""
# The conditions under which every engine keeps the screen on for a video.
KEEPS_THE_SCREEN_ON = """() => {
    const video = document.querySelector("video");
    if (!video || video.paused || video.loop || !video.videoWidth || !video.currentTime) return false;
    const { width, height } = video.getBoundingClientRect();
    const isAudible = !video.muted && video.srcObject.getAudioTracks().length > 0;
    return width === innerWidth && height === innerHeight && isAudible === navigator.vendor.startsWith("Apple");
}"""


def test_without_a_wake_lock_a_video_plays_and_the_silent_switch_does_not_mute(phone, tmp_path):
    android = phone()
    iphone = phone(sound=True)
    iphone.context.add_init_script(AS_AN_IPHONE)
    with hosting(new_room(tmp_path, "leo", None, None, None)) as host:
        for each in (android, iphone):
            each.context.add_init_script(ON_PLAIN_HTTP)
            each.join(host, "Mina")
            each.until(lambda each=each: each.run(KEEPS_THE_SCREEN_ON))
        assert iphone.run("() => navigator.audioSession.type") == "playback"


def test_a_socket_that_never_opens_is_explained(phone, tmp_path):
    with hosting(new_room(tmp_path, "leo", None, None)) as host:
        mina = phone()
        mina.page.route_web_socket("**/ws", lambda socket: socket.close())
        mina.open(host)
        mina.page.fill("[name=name]", "Mina")
        mina.tap("join")
        mina.sees(".advice", "Private Relay")
        mina.look("unreachable")


def test_a_forced_dark_mode_changes_nothing(phone, tmp_path):
    def picture():
        mina.flaws()
        return Image.open(io.BytesIO(mina.page.screenshot())).tobytes()

    with hosting(new_room(tmp_path, "leo", None, "expert")) as host:
        mina = phone(color_scheme="dark").join(host, "Mina")
        mina.sees(".hand .pick")
        light = picture()
        mina.context.new_cdp_session(mina.page).send("Emulation.setAutoDarkModeOverride", {"enabled": True})
        assert picture() == light


def test_the_styles_need_no_newer_browser_than_the_manual_says():
    newer = re.compile(r":has\(|paint-order|color-mix|@container|\d(dvh|svh|lvh)|^\s*&", re.M)
    assert [path.name for path in WEB.rglob("*.css") if newer.search(path.read_text(encoding="utf-8"))] == []
