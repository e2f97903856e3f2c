"""Flat colours, which keep a PNG small."""

RAIL = "#3b2416"
RAIL_SHINE = "#7a4e2a"
FELT = "#14633f"
FELT_LINE = "#2f8059"
SHADOW = "#0d472d"

PLAQUE = "#0b3523"
PLAQUE_FADED = "#115436"
PLAQUE_WINNER = "#3f3a10"
TRACK = "#04190f"

WHITE = "#ffffff"
CHALK = "#d5e9dd"
FADED = "#b4cfbf"
GOLD = "#ffd45e"
GREEN = "#5fdb8a"
ORANGE = "#ff8a65"

PAPER = "#fffdf6"
PAPER_SPARE = "#8fa397"
PAPER_EDGE = "#e4d9bb"
INK = "#1b1d26"
RED = "#c8202f"
BLUE = "#24408e"
BLUE_LINE = "#7f98dc"
PURPLE = "#6a2fa8"

#: What is drawn on each colour. The palette has exact shades for the edges between these, and the nearest
#: that it has for any other.
NEIGHBOURS = {
    RAIL_SHINE: (RAIL, SHADOW),
    FELT: (SHADOW, FELT_LINE, WHITE, GOLD, PLAQUE, PLAQUE_FADED),
    SHADOW: (GOLD, PAPER),
    PLAQUE: (WHITE, CHALK, GOLD, TRACK, GREEN, ORANGE, PAPER_SPARE),
    PLAQUE_FADED: (FADED, PAPER),
    PLAQUE_WINNER: (GOLD, WHITE),
    TRACK: (GREEN, GOLD, ORANGE),
    PAPER: (INK, RED, BLUE, PURPLE, PAPER_EDGE),
    PAPER_SPARE: (INK, RED),
    BLUE: (BLUE_LINE, GOLD),
}
