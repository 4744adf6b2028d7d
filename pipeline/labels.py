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

HAND_WORDS = "hand|game|deal|rozdanie|rozdaniu|rozd|gra|spel|nr|lp"
LABEL_WORD = re.compile(  # every word that a label may hold without saying more than what its line is
    rf"[0-9]+|{HAND_WORDS}|hands|games|rozdan|spellen|set|setu|round|ronde|rund[ay]"
    r"|big|duze|dp|pd|grote|small|male|kleine|points?|punkty?|pkt|punt(en)?"
    r"|penalt(y|ies)|fine|kar[ay]|karne|straf(fen|punten)?|boete|tie|remis(owy)?|gelijk(spel)?|notujac(y|ego)"
    r"|(sub|grand|final)?(total)?|razem|ogolem|lacznie|wynik|koncow[ay]|(sub|eind|tussen)?(totaal|stand)|sub|generaal"
    r"|sum[ay]?|som|podsum\w*|czesciowa|carr(y|ied)|over|forward|przenies\w*|transport|(plus|minus)(es|y|ow|sen)?|min(nen)?"
    r"|after|of|the|for|in|po|za|z|do|w|na|van|voor|t|m|a|b"
)
LONGEST_LABEL = 200  # characters; chosen, so that no pattern is tried on a whole page of text


def fold(text: str) -> str:
    """Lower-case words and numbers without accents or punctuation, so that "Stół nr.7" is "stol nr 7"."""
    return " ".join(re.findall(r"[a-z]+|[0-9]+", alphabetical(text[:LONGEST_LABEL])))


def kind_named(label: str) -> Kind | None:
    words = fold(label)
    return next((kind for kind, start in LABELS.items() if re.match(start, words)), None)


def is_plain_label(label: str) -> bool:
    return all(map(LABEL_WORD.fullmatch, fold(label).split()))
