"""`python -m dashboard`, which `scoresheet serve` starts."""

import argparse
import signal
import sys
import tempfile
import webbrowser
from pathlib import Path

from dashboard.server import network
from dashboard.server.codes import Codes, Role
from dashboard.trouble import explain
from pipeline.refusal import Refusal
from pipeline.usecases import tournaments
from pipeline.wording import say


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m dashboard", description="Scoresheet's dashboard.")
    parser.add_argument("--port", type=int, default=8501)
    parser.add_argument("--data", type=Path, default=tournaments.data_folder(), help="the folder of the tournaments")
    parser.add_argument("--lan", action="store_true", help="let in phones on this network, with access codes")
    parser.add_argument("--address", help="with --lan: listen on this one of the laptop's addresses only")
    options = parser.parse_args()
    if options.address and not options.lan:
        parser.error("--address needs --lan")
    if not 0 <= options.port <= 65535:
        parser.error("--port is a number up to 65535")
    address = (options.address or network.EVERYWHERE) if options.lan else network.LOOPBACK
    try:
        serve(options.data.resolve(), address, options.port, options.lan)
    except Refusal as refusal:
        print(explain(refusal, "en"), file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        pass
    return 0


def serve(folder: Path, address: str, port: int, lan: bool) -> None:
    _prepare(folder)
    listener = network.listen(address, port)
    port = listener.getsockname()[1]

    # Imported late: the refusals above come at once, and the reader's processes, which import this module, stay small.
    import uvicorn

    from dashboard.desk import Desk
    from dashboard.server.app import application
    from pipeline.usecases.queue import Queue

    desk = Desk(folder, Queue(folder), Codes(folder) if lan else None, address, port)
    config = uvicorn.Config(application(desk), log_level="warning", proxy_headers=False, timeout_graceful_shutdown=3)
    link = f"http://{network.LOOPBACK if address == network.EVERYWHERE else address}:{port}/"
    if desk.codes:
        link += f"enter?code={desk.codes.code(Role.ORGANISER)}"
    print(say("server.running", link=link), flush=True)
    if desk.codes:
        print(say("server.codes", **{str(role): desk.codes.code(role) for role in Role}), flush=True)
    if sys.stdout.isatty():
        webbrowser.open(link)
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # to end as by Ctrl+C, with a last backup
    desk.queue.start()
    try:
        uvicorn.Server(config).run([listener])
    finally:
        desk.queue.stop()


def _prepare(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise Refusal("server.bad-folder", folder=folder, cause=error.strerror) from error


if __name__ == "__main__":
    sys.exit(main())
