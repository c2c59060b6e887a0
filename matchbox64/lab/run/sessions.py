"""The programs that a tab has open. Each waits, just as it was left, while another runs."""

from copy import copy

from matchbox64.lab import limits
from matchbox64.lab.actions import Json
from matchbox64.lab.kept import KeptBrains
from matchbox64.lab.run.programs import Setup
from matchbox64.lab.run.rally import RallySession
from matchbox64.lab.run.session import Session
from matchbox64.lab.run.uploads import Upload
from matchbox64.lab.wording import for_the_page
from matchbox64_common.errors import InputError


class Sessions:
    """Rally and the command line's program always stay, and so do the latest uploads."""

    def __init__(self, setup: Setup, kept: KeptBrains) -> None:
        self._setup = setup
        self._open: list[Session] = [RallySession(setup, kept)]  # the longest unused first
        if setup.given:
            self._open.append(Session(setup.given, copy(setup.watch)))
            self.present.refresh()

    @property
    def present(self) -> Session:
        return self._open[-1]

    def switch(self, key: str) -> None:
        self._put_first(self._with_key(key))

    def open(self, upload: Upload) -> None:
        """One that is refused leaves the present program as it was."""
        recipe = self._setup.recipe_for(upload)
        if session := self._uploaded_as(recipe.name):
            session.replace(recipe)
        self._put_first(session or Session(recipe.build()))
        uploads = [each for each in self._open if each.recipe.upload]
        uploads.sort(key=lambda each: each is self.present or not each.playback.fault)
        for each in uploads[: -limits.MAX_UPLOADS]:
            self._open.remove(each)

    def choose(self, name: str) -> None:
        """Another of the files that came with the present one takes its place."""
        if (upload := self.present.recipe.upload) is None:
            raise InputError(f"no files were dropped with {self.present.recipe.name}")
        self.present.replace(self._setup.recipe_for(upload.choosing(name)))
        self.present.rebuilt = False

    def revise(self, upload: Upload, key: str) -> None:
        session = self._with_key(key)
        if session.recipe.upload and session.recipe.name in upload.files:
            session.revise(self._setup.recipe_for(upload.choosing(session.recipe.name)))

    def state(self) -> Json:
        present, others = self.present, self._open[-2::-1]
        upload = present.recipe.upload
        working = next((each for each in others if not each.playback.fault), None)
        return {
            **_named(present),
            "build_error": for_the_page(present.error),
            "rebuilt": present.rebuilt,
            "choices": upload.programs if upload else [],
            "others": [_named(each) for each in others],
            "way_back": working and _named(working),
        }

    def _with_key(self, key: str) -> Session:
        session = next((each for each in self._open if each.key == key), None)
        if session is None:
            raise InputError("that program is no longer open")
        return session

    def _uploaded_as(self, name: str) -> Session | None:
        uploads = (each for each in self._open if each.recipe.upload)
        return next((each for each in uploads if each.recipe.name == name), None)

    def _put_first(self, session: Session) -> None:
        self.present.keep(now=True)
        self._open = [*(each for each in self._open if each is not session), session]


def _named(session: Session) -> Json:
    return {"key": session.key, "name": session.recipe.name}
