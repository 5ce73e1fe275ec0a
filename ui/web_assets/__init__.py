"""The window's words, art and sounds as files for the page in `ui/web`, so that none is made twice.

They are made in a process of the host's, which needs no display. This package has what every game shares, and each
game's own files are made by the `web_assets.py` among its screens.
"""
