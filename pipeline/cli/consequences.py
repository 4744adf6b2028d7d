"""A command prints its change's consequences, and stops at harmful ones unless it is told to go ahead."""

from collections.abc import Iterator
from contextlib import contextmanager

from pipeline.cli.options import flag
from pipeline.cli.terminal import chosen_language, show, tell
from pipeline.refusal import Refusal

LONGEST_SECTION = 40  # lines; chosen, so that what was left out does not scroll away
YES = flag("--yes")


@contextmanager
def confirmed_by(yes: bool) -> Iterator[None]:
    from pipeline.text.consequences import sections
    from pipeline.tournament.consequences import Consequences
    from pipeline.usecases.trial import Unconfirmed, accepting

    def tell_and_decide(consequences: Consequences) -> bool:
        for section in sections(consequences, chosen_language.get()):
            if section.heading:
                show(f"{section.heading}:", error=True)
            lines = section.lines
            if section.heading and not section.harmful and len(lines) > LONGEST_SECTION:
                lines = [*lines[:LONGEST_SECTION], tell("cli.and-more", count=len(lines) - LONGEST_SECTION)]
            for line in lines:
                show(f"  {line}" if section.heading else line, error=True)
        return yes or not consequences.harmful

    try:
        with accepting(tell_and_decide):
            yield
    except Unconfirmed:
        raise Refusal("changes.use-yes") from None
