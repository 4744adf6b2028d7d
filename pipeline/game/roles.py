"""What a line of a sheet can be for."""

from pipeline.sheet import Kind, Role

OPENS_HAND = (Role.OWN, Role.RUNNING)
HANDS = (*OPENS_HAND, Role.SECOND)
SCORING = (*HANDS, Role.PENALTY)
HALVES = (Role.PLUSES, Role.MINUSES)
SUBTOTALS = (Role.SUM, Role.PART, *HALVES)

KINDS = dict.fromkeys(HANDS, Kind.HAND) | dict.fromkeys(SUBTOTALS, Kind.SUBTOTAL)
KINDS |= {Role.PENALTY: Kind.PENALTY, Role.TIE: Kind.PENALTY, Role.TOTAL: Kind.TOTAL, Role.BIG: Kind.BIG_POINTS}
