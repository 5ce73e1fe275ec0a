"""Use every part of an installed Tada once, from a folder that is not the checkout. Any failure ends it."""

import json
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from urllib.parse import urljoin
from urllib.request import ProxyHandler, build_opener

import tada.scenes

CHECKOUT = Path(__file__).resolve().parents[1]
TADA = str(Path(sys.executable).with_name("tada"))
SCENE = tada.scenes.FOLDER / "tower-of-three.toml"
BEAR = CHECKOUT / "docs" / "examples" / "bear.svg"


def tada_says(*words: object) -> str:
    print("tada", *words, flush=True)
    ran = subprocess.run([TADA, *map(str, words)], capture_output=True, encoding="utf-8")
    assert ran.returncode == 0 and all(line.startswith("tada: ") for line in ran.stderr.splitlines()), ran.stderr
    return ran.stdout


def report(*words: object) -> dict:
    return json.loads(tada_says(*words, "--json").splitlines()[0])


def commands() -> None:
    assert "사용법" in tada_says("lab", "--help", "--lang", "ko")
    assert report("judge", SCENE, "--picture", "tower.png")["score"]["total"] == 4
    assert report("check", SCENE, SCENE.with_stem("seesaw"), "--junit", "r.xml", "--jobs", 2)["status"] == "passed"
    assert report("trial", SCENE, "--runs", 4, "--sweep", "error=0,1", "--plot", "plot.png")["rate"] == 1
    assert report("lab", BEAR, "--quick", "--html", "bear.html", "--export", "bear.stl")["stands"]
    assert report("lab", "bear.stl", "--quick")["stands"]
    tada_says("kit", "--out", "kit")
    assert all(Path("kit", name).stat().st_size for name in ("cut-1.dxf", "parts.csv", "print-and-play.pdf"))
    tada_says("simulate", "circus", "--games", 1, "--players", 1, "--bot", "novice", "--save", ".", "--html", "c.html")
    tada_says("simulate", "leo", "--games", 1, "--save", ".")
    tada_says("replay", *Path().glob("*.json"))


def phones_page() -> None:
    fetch = build_opener(ProxyHandler({})).open
    command = [TADA, "host", "leo", "--players", "2", "--bind", "127.0.0.1", "--port", "0", "--no-window", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as host:
        try:
            url = json.loads(host.stdout.readline())["url"]
            parts = re.findall(r'(?:src|href)="([^":#]+)"', fetch(url).read().decode())
            assert parts and all(fetch(urljoin(url, part)).read() for part in parts)
        finally:
            host.terminate()


def cluster() -> None:
    sys.path.insert(0, str(CHECKOUT / "tests"))
    from support.cluster import Cluster

    with Cluster(Path.cwd(), workers=1) as running:
        assert report("check", SCENE, "--cluster", running.address)["status"] == "passed"


assert not SCENE.is_relative_to(CHECKOUT), "this is for an installed Tada, not the checkout"
with tempfile.TemporaryDirectory() as folder:
    os.chdir(folder)
    os.environ["TADA_HOME"] = str(Path(folder, "home"))
    for part in (commands, cluster, phones_page):
        part()
    os.chdir(CHECKOUT)
