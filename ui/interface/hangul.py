"""Joining Korean letters into syllables. On macOS, Panda3D passes the input method by, and gives them one by one."""

from __future__ import annotations

_FIRST = "ㄱㄲㄴㄷㄸㄹㅁㅂㅃㅅㅆㅇㅈㅉㅊㅋㅌㅍㅎ"
_VOWELS = "ㅏㅐㅑㅒㅓㅔㅕㅖㅗㅘㅙㅚㅛㅜㅝㅞㅟㅠㅡㅢㅣ"
_LAST = ("", *"ㄱㄲㄳㄴㄵㄶㄷㄹㄺㄻㄼㄽㄾㄿㅀㅁㅂㅄㅅㅆㅇㅈㅊㅋㅌㅍㅎ")
_VOWEL_PAIRS = "ㅗㅏㅘ ㅗㅐㅙ ㅗㅣㅚ ㅜㅓㅝ ㅜㅔㅞ ㅜㅣㅟ ㅡㅣㅢ"
_LAST_PAIRS = "ㄱㅅㄳ ㄴㅈㄵ ㄴㅎㄶ ㄹㄱㄺ ㄹㅁㄻ ㄹㅂㄼ ㄹㅅㄽ ㄹㅌㄾ ㄹㅍㄿ ㄹㅎㅀ ㅂㅅㅄ"
_JOINED = {three[:2]: three[2] for three in f"{_VOWEL_PAIRS} {_LAST_PAIRS}".split()}
_PARTED = {joined: two for two, joined in _JOINED.items()}


def typed(text: str, letter: str) -> str:
    """`text` after one more key of a two-set keyboard."""
    before = text[:-1]
    end = text[-1:]
    if end and end in _FIRST and letter in _VOWELS:
        return before + _syllable(end, letter)
    if not "가" <= end <= "힣":
        return text + letter
    rest, index = divmod(ord(end) - ord("가"), len(_LAST))
    first = _FIRST[rest // len(_VOWELS)]
    vowel = _VOWELS[rest % len(_VOWELS)]
    last = _LAST[index]
    if last and letter in _VOWELS:  # the last consonant begins the next syllable
        parts = _PARTED.get(last, last)
        return before + _syllable(first, vowel, parts[:-1]) + _syllable(parts[-1], letter)
    if not last and vowel + letter in _JOINED:
        return before + _syllable(first, _JOINED[vowel + letter])
    if (ending := _JOINED.get(last + letter, last + letter)) in _LAST:
        return before + _syllable(first, vowel, ending)
    return text + letter


def _syllable(first: str, vowel: str, last: str = "") -> str:
    return chr(ord("가") + (_FIRST.index(first) * len(_VOWELS) + _VOWELS.index(vowel)) * len(_LAST) + _LAST.index(last))
