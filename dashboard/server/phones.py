"""The switch for phones. While it is off, nothing listens on the network. While it is on, the laptop stays awake."""

import asyncio
import socket
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import uvicorn
from starlette.types import ASGIApp
from wakepy import keep

from dashboard.server import network

SWITCH_SECONDS = 0.1  # how soon the switch is obeyed
RESCAN_SECONDS = 3.0  # how soon a Wi-Fi that the laptop joins or leaves is noticed
UVICORN: dict[str, Any] = {
    "log_config": None,  # its own needs a terminal
    "access_log": False,
    "proxy_headers": False,
    "timeout_graceful_shutdown": 3,
    "loop": "asyncio:SelectorEventLoop",  # Windows' default stops listening when one accept fails (cpython#93821)
}


class Phones:
    def __init__(self, port: int, only_address: str | None, on: bool) -> None:
        self.port = port
        self.only_address = only_address
        self.on = on
        self.addresses: list[str] | None = None  # where they are let in, likeliest first; None until that is known
        self.keeps_awake = False
        self.devices: set[str] = set()  # the addresses that have got through since it was switched on
        self._listeners: dict[str, _Listener] = {}

    def switch(self, on: bool) -> None:
        self.on = on

    async def serve(self, app: ASGIApp) -> None:
        """Follows the switch until it is cancelled."""
        while True:
            if self.on:
                with keep.running(on_fail="pass") as mode:
                    self.keeps_awake = bool(mode.active)
                    await self._serve_while_on(app)
            await asyncio.sleep(SWITCH_SECONDS)

    async def _serve_while_on(self, app: ASGIApp) -> None:
        rescan = time.monotonic()
        try:
            while self.on:
                if time.monotonic() >= rescan:
                    with suppress(OSError):  # the adapters may be changing just now
                        await self._listen_on(await asyncio.to_thread(self._wanted), app)
                    rescan = time.monotonic() + RESCAN_SECONDS
                await asyncio.sleep(SWITCH_SECONDS)
        finally:
            await self._listen_on([], app)
            self.addresses, self.devices = None, set()

    def _wanted(self) -> list[str]:
        return [self.only_address] if self.only_address else network.addresses()

    async def _listen_on(self, wanted: list[str], app: ASGIApp) -> None:
        await asyncio.gather(*(self._listeners.pop(gone).close() for gone in set(self._listeners) - set(wanted)))
        for address in set(wanted) - {*self._listeners, network.LOOPBACK}:
            with suppress(OSError):  # another program has the port there; it is tried again at the next scan
                self._listeners[address] = _Listener(app, socket.create_server((address, self.port)))
        self.addresses = [address for address in wanted if address in (*self._listeners, network.LOOPBACK)]


class _Listener(uvicorn.Server):
    """One more socket for the application, which the laptop's own server starts and stops."""

    def __init__(self, app: ASGIApp, listening: socket.socket) -> None:
        super().__init__(uvicorn.Config(app, lifespan="off", **UVICORN))
        self.task = asyncio.create_task(self.serve([listening]))

    async def close(self) -> None:
        self.should_exit = True
        await self.task

    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        yield
