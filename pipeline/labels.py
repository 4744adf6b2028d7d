"""The words that scorers put before a line that is no hand, in Polish, Dutch and English."""

import re

from pipeline.sheet import Kind
from pipeline.wording import alphabetical

LABELS = {  # by a label's first words; the first that fits wins
    Kind.BIG_POINTS: r"big|duze|(punkty|pkt) duze|dp\b|pd\b|grote",
    Kind.PENALTY: r"penalt|fine\b|kar[ay]\b|(punkty|pkt) karne|straf|boete|tie\b|remis|gelijk",
    Kind.TOTAL: r"(grand |final )?total|razem|ogolem|lacznie|wynik|suma konc|male|small|totaal|eind|kleine",
    Kind.SUBTOTAL: r"sub ?tot|sum[ay]?\b|som\b|podsum|set\b|tussen|carr|(z |do )?przenies|transport|plus|min",
}


def fold(text: str) -> str:
    """Lower-case words and numbers without accents or punctuation, so that "Stół nr.7" is "stol nr 7"."""
    return " ".join(re.findall(r"[a-z]+|[0-9]+", alphabetical(text[:200])))


def kind_named(label: str) -> Kind | None:
    words = fold(label)
    return next((kind for kind, start in LABELS.items() if re.match(start, words)), None)
