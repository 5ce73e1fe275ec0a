"""The window's words, art and sounds as files for the page in `ui/web`, so that none is made twice.

They are made in a process of the host's, which needs no display.
"""
