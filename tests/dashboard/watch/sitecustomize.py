"""Loaded into the server and each of its workers: notes every address they use, and stops any that is not loopback."""

import os
import sys

ADDRESS_AT = {
    "socket.bind": 1,
    "socket.connect": 1,
    "socket.sendto": 1,
    "socket.sendmsg": 1,
    "socket.getaddrinfo": 0,
    "socket.gethostbyname": 0,
    "socket.gethostbyaddr": 0,
}


def watch(event, arguments):
    if event not in ADDRESS_AT or arguments[ADDRESS_AT[event]] is None:
        return
    address = arguments[ADDRESS_AT[event]]
    if event in ("socket.bind", "socket.connect") and not isinstance(address, tuple):
        return  # a socket in the file system
    host = address[0] if isinstance(address, tuple) else address
    with open(os.environ["ADDRESSES_USED"], "a") as used:  # noqa: PTH123
        print(host, file=used)
    if host not in ("127.0.0.1", "127.0.0.2", "::1", "localhost"):
        raise OSError(f"{event} to {host}")


sys.addaudithook(watch)
