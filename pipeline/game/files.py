"""Finding a game's rules file, by name or by path."""

from importlib.resources import files
from pathlib import Path

from pipeline.game.rules import Rules, parse_rules
from pipeline.refusal import Refusal, cause_of

RECOGNISED = ("kop-a3d", "troefcall")
NAMED_ONLY = ("klaverjas", "zero-sum", "kop-koscian")
MOST_BYTES = 64_000


def shipped_games() -> tuple[str, ...]:
    return RECOGNISED + NAMED_ONLY


def recognised_games() -> list[Rules]:
    """The games that a sheet may be of when none is named."""
    return [load_rules(name) for name in RECOGNISED]


def load_rules(name_or_path: str | Path) -> Rules:
    name = str(name_or_path).lower()
    if name in shipped_games():
        return parse_rules((files("pipeline.game") / "games" / f"{name}.toml").read_text(encoding="utf-8"))
    path = Path(name_or_path)
    try:
        if not path.is_file():
            raise Refusal("rules.no-such-game", name=str(name_or_path), games=", ".join(shipped_games()))
        if path.stat().st_size > MOST_BYTES:
            raise Refusal("rules.too-large", limit=MOST_BYTES // 1000)
        return parse_rules(path.read_text(encoding="utf-8-sig"))
    except UnicodeDecodeError:
        raise Refusal("rules.not-utf8") from None
    except OSError as error:
        raise Refusal("rules.cannot-open", reason=cause_of(error)) from None
