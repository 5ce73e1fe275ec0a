from urllib.parse import urlsplit

import pytest

from support.browsers import Phone, chromium
from support.webkit import WebKitPhone, webkit
from tada.ui.screens.games import make_web_asset
from tada.ui.server.assets import Assets

_MADE = {}


@pytest.fixture(scope="package")
def browser():
    with chromium() as opened:
        yield opened


@pytest.fixture
def phone(browser):
    """Makes phones. None of them may meet an error in the page, or ask anything of anyone but the host."""
    phones = []

    def make(*arguments, **options):
        phones.append(Phone(browser, *arguments, **options))
        return phones[-1]

    yield make
    for each in phones:
        each.close()
    assert [fault for each in phones for fault in each.faults] == []
    assert {urlsplit(url.removeprefix("blob:")).hostname for each in phones for url in each.requests} <= {"127.0.0.1"}


@pytest.fixture(scope="package")
def webkit_browser(tmp_path_factory):
    with webkit(tmp_path_factory.mktemp("webkit")) as opened:
        yield opened


@pytest.fixture(params=["chromium", "webkit"])
def any_phone(request):
    """One phone, in each engine in turn."""
    if request.param == "chromium":
        yield request.getfixturevalue("phone")()
        return
    own = WebKitPhone(*request.getfixturevalue("webkit_browser"))
    yield own
    own.pause()
    own.close()
    assert own.faults == []


@pytest.fixture(autouse=True)
def art_made_once(monkeypatch):
    """Hosts in this process share their files, and so spare starting a process each. `tada host` makes its own."""

    def made(self, name, setup):
        key = (name, setup is None)
        if key not in _MADE:
            _MADE[key] = make_web_asset(name, setup)
        return _MADE[key]

    monkeypatch.setattr(Assets, "_make", made)
