"""Listening on the loopback address."""

import errno
import socket
import sys

import uvicorn

from matchbox64.lab.app import make_app
from matchbox64.lab.run.programs import Setup
from matchbox64_common.errors import InputError

USUAL_PORT = 6464
_LOOPBACK = "127.0.0.1"


def listen(port: int | None = None) -> socket.socket:
    """With no port, the usual one, or any that is free if that is taken."""
    try:
        listener = socket.create_server((_LOOPBACK, USUAL_PORT if port is None else port))
    except OSError as error:
        if port is None:
            return listen(0)
        cause = "is in use" if error.errno == errno.EADDRINUSE else "is not open to this user"
        raise InputError(f"port {port} {cause}; choose another, or leave --port out") from None
    # Accepted connections inherit this. Without it each small reply waits 40 ms for an ACK.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def address_of(listener: socket.socket) -> str:
    return f"http://{_LOOPBACK}:{listener.getsockname()[1]}/"


def serve(listener: socket.socket, setup: Setup | None = None) -> None:
    """Until Ctrl-C."""
    # If the lab is killed, Python frees its workers' semaphores, and need not say so.
    sys.warnoptions.append("ignore:resource_tracker")
    app = make_app(setup)
    config = uvicorn.Config(
        app, ws="none", proxy_headers=False, log_level="warning", timeout_graceful_shutdown=5
    )
    uvicorn.Server(config).run([listener])
