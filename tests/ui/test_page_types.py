from support.page_types import FILE, types_js


def test_the_pages_types_are_those_of_the_messages():
    assert FILE.read_text(encoding="utf-8") == types_js(), "run: python tests/support/page_types.py"
