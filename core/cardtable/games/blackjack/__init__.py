"""Maria's Blackjack, invented by Maria_McKinley. docs/blackjack.md is the rule book, and the code follows it:

Set-up                     house (B1), order (B2), cards (B3)
A round                    round
Going over 21 is a secret  hitting (B4, B5)
Showdown                   showdown (B6 to B10), showing (B7)
Elimination                elimination (B11 to B14)
Banter and flavour         banter (B15 to B17)
The dealer                 telling (B18), maria (B19, B20)
Leaving and ending early   leaving (T4, T6, T7)
"""

from cardtable.games.blackjack.game import Blackjack

__all__ = ["Blackjack"]
