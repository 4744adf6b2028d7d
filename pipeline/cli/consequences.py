"""A command prints its change's consequences, and stops at harmful ones unless it is told to go ahead."""

from collections.abc import Iterator
from contextlib import contextmanager

from pipeline.cli.options import flag
from pipeline.cli.terminal import chosen_language, show
from pipeline.refusal import Refusal

YES = flag("--yes", "go ahead although results, printed sheets or seats are lost")


@contextmanager
def confirmed_by(yes: bool) -> Iterator[None]:
    from pipeline.text.consequences import sections
    from pipeline.tournament.consequences import Consequences
    from pipeline.usecases.trial import Unconfirmed, accepting

    def tell_and_decide(consequences: Consequences) -> bool:
        for section in sections(consequences, chosen_language.get()):
            if section.heading:
                show(f"{section.heading}:", error=True)
            for line in section.lines:
                show(f"  {line}" if section.heading else line, error=True)
        return yes or not consequences.harmful

    try:
        with accepting(tell_and_decide):
            yield
    except Unconfirmed:
        raise Refusal("changes.use-yes") from None
