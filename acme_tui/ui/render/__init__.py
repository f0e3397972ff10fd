"""Records as lines of styled text.

No widgets here, so the referee's and the players' screens share them.
"""
