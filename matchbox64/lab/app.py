"""The lab's addresses. None of them names a file on this computer."""

import json
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from http import HTTPStatus
from pathlib import Path
from typing import Any

from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route

from emulator import EmulationError
from matchbox64.lab import limits
from matchbox64.lab.actions import Json, View, requested
from matchbox64.lab.catalogue import catalogue
from matchbox64.lab.errors import RefusalError
from matchbox64.lab.guard import Guard
from matchbox64.lab.learn import LearnView
from matchbox64.lab.run.programs import Setup
from matchbox64.lab.run.view import RunView
from matchbox64.lab.tabs import Tab, Tabs, ViewQueue
from matchbox64.lab.trainers import Trainers
from matchbox64.lab.wiring import chords
from matchbox64.lab.workers import Workers
from matchbox64_common.errors import InputError

_STATIC = Path(__file__).with_name("static")
# Stated here because Windows can be set up to call JavaScript plain text, which will not load.
_MEDIA_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_INCLUDE = re.compile(rb"<!-- include (\w+\.html) -->")


def make_app(setup: Setup | None = None) -> Starlette:
    trainers, workers = Trainers(), Workers(limits.MAX_WORKERS, limits.JOB_SECONDS)

    @asynccontextmanager
    async def lifespan(_: Starlette) -> AsyncIterator[None]:
        try:
            yield
        finally:
            trainers.close()
            workers.close()

    app = Starlette(
        routes=[
            Route("/", _page),
            *(_file_route(path) for path in _STATIC.iterdir() if path.suffix in _MEDIA_TYPES),
            Route("/tabs", _open_tab, methods=["POST"]),
            Route("/tabs/{tab}/leave", _leave_tab, methods=["POST"]),
            Route("/tabs/{tab}/learn/upload", _upload_brain, methods=["POST"]),
            Route("/tabs/{tab}/run/upload", _upload_program, methods=["POST"]),
            Route("/tabs/{tab}/download/{kind}", _download, methods=["POST"]),
            Route("/tabs/{tab}/{view}/{action}", _act, methods=["POST"]),
        ],
        middleware=[Middleware(Guard)],
        exception_handlers=dict.fromkeys((InputError, EmulationError, ClientDisconnect), _refuse),
        lifespan=lifespan,
    )
    app.state.tabs = Tabs(trainers, lambda: RunView(setup or Setup(), workers))
    return app


def _file_route(path: Path) -> Route:
    async def send_file(_: Request) -> Response:
        return Response(path.read_bytes(), media_type=_MEDIA_TYPES[path.suffix])

    return Route("/" + path.name, send_file)


async def _page(_: Request) -> Response:
    """Each view's markup is a file of its own."""
    frame = (_STATIC / "index.html").read_bytes()
    page = _INCLUDE.sub(lambda found: (_STATIC / found[1].decode()).read_bytes(), frame)
    return Response(page, media_type="text/html")


async def _open_tab(request: Request) -> Response:
    name = request.app.state.tabs.open(request.query_params.get("earlier", ""))
    playing = {
        "chords": {"upper": chords(lower_case=False), "lower": chords(lower_case=True)},
        "max_program_bytes": limits.MAX_PROGRAM_BYTES,
        "back_seconds": limits.BACK_SECONDS,
    }
    return _json({"tab": name, **catalogue(), **playing})


async def _leave_tab(request: Request) -> Response:
    request.app.state.tabs.leave(request.path_params["tab"])
    return _json({})


async def _act(request: Request) -> Response:
    tab, body = _tab(request), await _body(request, limits.MAX_REQUEST_BYTES, "a request")
    views: dict[str, ViewQueue[Any]] = {
        "run": tab.run,
        "joystick": tab.joystick,
        "learn": tab.learn,
        "memory": tab.memory,
    }
    if request.path_params["view"] not in views:
        raise RefusalError(HTTPStatus.NOT_FOUND, f"the views are {', '.join(views)}")

    def act(view: View) -> Json:
        requested(view, request.path_params["action"], body)()
        return view.state()

    return _json(await views[request.path_params["view"]].use(act))


async def _upload_brain(request: Request) -> Response:
    return await _upload(request, _tab(request).learn, limits.MAX_UPLOAD_BYTES, "a brain")


async def _upload_program(request: Request) -> Response:
    return await _upload(request, _tab(request).run, limits.MAX_PROGRAM_BYTES, "a program")


async def _upload(request: Request, queue: ViewQueue[Any], limit: int, kind: str) -> Response:
    """The file stays in memory. Its name is only for showing."""
    body = await _body(request, limit, kind)

    def act(view: LearnView | RunView) -> Json:
        view.adopt(body, request.query_params.get("name", "the file"))
        return view.state()

    return _json(await queue.use(act))


async def _download(request: Request) -> Response:
    name, data = await _tab(request).learn.use(lambda view: view.file(request.path_params["kind"]))
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(data, headers=headers, media_type="application/octet-stream")


def _tab(request: Request) -> Tab:
    tabs: Tabs = request.app.state.tabs
    return tabs.find(request.path_params["tab"])


async def _body(request: Request, limit: int, kind: str) -> bytes:
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > limit:
            raise RefusalError(
                HTTPStatus.REQUEST_ENTITY_TOO_LARGE, f"{kind} may have at most {limit:,} bytes"
            )
    return bytes(body)


async def _refuse(request: Request, error: Exception) -> Response:
    """A browser logs any 4xx as an error, which a typing slip is not, so the page asks for 200."""
    status = error.status if isinstance(error, RefusalError) else HTTPStatus.BAD_REQUEST
    quietly = "Refuse-Quietly" in request.headers
    response = _json({"error": str(error)}, HTTPStatus.OK if quietly else status)
    response.headers["Refused"] = status.phrase
    return response


def _json(content: Json, status: int = HTTPStatus.OK) -> Response:
    """In ASCII, so that an error can quote text that is not valid Unicode."""
    text = json.dumps(content, separators=(",", ":"))
    return Response(text, status, media_type="application/json")
