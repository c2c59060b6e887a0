"""The lab's addresses. None of them names a file on this computer."""

import json
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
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
from matchbox64.lab.actions import Json, requested
from matchbox64.lab.catalogue import catalogue
from matchbox64.lab.errors import RefusalError
from matchbox64.lab.guard import Guard
from matchbox64.lab.run.programs import Setup
from matchbox64.lab.run.view import RunView
from matchbox64.lab.tabs import Tab, Tabs, ViewQueue
from matchbox64.lab.trainers import Trainers
from matchbox64.lab.wording import for_the_page
from matchbox64.lab.workers import Workers
from matchbox64_common.errors import InputError

_STATIC = Path(__file__).with_name("static")
# Stated here because Windows can be set up to call JavaScript plain text, which will not load.
_MEDIA_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_UPLOADS = {
    "learn": (limits.MAX_UPLOAD_BYTES, "a brain"),
    "run": (limits.MAX_PROGRAM_BYTES, "what is dropped"),
}
_INCLUDE = re.compile(rb"<!-- include (\w+\.html) -->")


def make_app(setup: Setup | None = None) -> Starlette:
    trainers, workers = Trainers(), Workers(limits.MAX_WORKERS, limits.JOB_SECONDS)
    players = Workers(limits.MAX_PLAYTESTS)

    @asynccontextmanager
    async def lifespan(_: Starlette) -> AsyncIterator[None]:
        try:
            yield
        finally:
            trainers.close()
            workers.close()
            players.close()

    app = Starlette(
        routes=[
            Route("/", _page),
            *(_file_route(path) for path in _STATIC.iterdir() if path.suffix in _MEDIA_TYPES),
            Route("/tabs", _open_tab, methods=["POST"]),
            Route("/tabs/{tab}/leave", _leave_tab, methods=["POST"]),
            Route("/tabs/{tab}/kept", _bring_brains, methods=["POST"]),
            Route("/tabs/{tab}/{view}/download/{kind}", _download, methods=["POST"]),
            Route("/tabs/{tab}/{view}/{action}", _act, methods=["POST"]),
        ],
        middleware=[Middleware(Guard)],
        exception_handlers=dict.fromkeys((InputError, EmulationError, ClientDisconnect), _refuse),
        lifespan=lifespan,
    )
    app.state.tabs = Tabs(trainers, partial(RunView, setup or Setup(), workers, players))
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
    return _json({"tab": name, **catalogue()})


async def _leave_tab(request: Request) -> Response:
    request.app.state.tabs.leave(request.path_params["tab"])
    return _json({})


async def _bring_brains(request: Request) -> Response:
    _tab(request).kept.bring(await _body(request, limits.MAX_KEPT_BYTES, "the kept brains"))
    return _json({})


async def _act(request: Request) -> Response:
    """An uploaded file stays in memory. The page says which changes to kept brains it has had."""
    path, had = request.path_params, request.headers.get("Kept", "")
    name, action = path["view"], path["action"]
    upload = _UPLOADS.get(name) if action == "upload" else None
    body = await _body(request, *upload or (limits.MAX_REQUEST_BYTES, "a request"))

    def act(view: Any) -> Any:
        if upload:
            view.adopt(body, request.query_params.get("name", ""))
        else:
            requested(view, action, body)()
        return view.state()

    state = await _view(request, *_tab(request).views).use(act)
    if re.fullmatch("[0-9]{1,12}", had):
        state["kept"] = _tab(request).kept.changes(int(had))
    return _json(state)


async def _download(request: Request) -> Response:
    kind = request.path_params["kind"]
    name, data = await _view(request, "run", "learn").use(lambda view: view.file(kind))
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(data, headers=headers, media_type="application/octet-stream")


def _view(request: Request, *names: str) -> ViewQueue[Any]:
    if (name := request.path_params["view"]) not in names:
        raise RefusalError(HTTPStatus.NOT_FOUND, f"the views are {', '.join(names)}")
    return _tab(request).views[name]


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
    response = _json({"error": for_the_page(str(error))}, HTTPStatus.OK if quietly else status)
    response.headers["Refused"] = status.phrase
    return response


def _json(content: Json, status: int = HTTPStatus.OK) -> Response:
    """In ASCII, so that an error can quote text that is not valid Unicode."""
    text = json.dumps(content, separators=(",", ":"))
    return Response(text, status, media_type="application/json")
