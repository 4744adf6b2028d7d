"""`python -m dashboard`, which `scoresheet serve` starts."""

import argparse
import sys
from pathlib import Path

from dashboard.server.start import serve
from dashboard.trouble import explain
from pipeline.cli.options import port_number
from pipeline.refusal import Refusal
from pipeline.usecases import tournaments
from pipeline.wording import LANGUAGES


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m dashboard", description="Scoresheet's dashboard.")
    parser.add_argument("--port", type=port_number, help="the first free one from 8501, unless given")
    parser.add_argument("--data", type=Path, default=tournaments.data_folder(), help="the folder of the tournaments")
    parser.add_argument("--lan", action="store_true", help="start with phones switched on; every browser needs a code")
    parser.add_argument("--address", help="let phones in at this one of the laptop's addresses only")
    parser.add_argument("--language", choices=list(LANGUAGES), default="en", help="of the messages in this terminal")
    parser.add_argument("--open", action="store_true", help="open the browser, as a start in a terminal does")
    options = parser.parse_args()
    try:
        serve(
            options.data,
            port=options.port,
            lan=options.lan,
            address=options.address,
            language=options.language,
            open_browser=options.open or sys.stdout.isatty(),
        )
    except Refusal as refusal:
        print(explain(refusal, options.language), file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        pass
    return 0


if __name__ == "__main__":
    sys.exit(main())
