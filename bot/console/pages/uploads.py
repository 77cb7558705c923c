"""Import an uploaded file, and follow a job."""

import re
import shutil
import tempfile
from dataclasses import replace
from pathlib import Path
from typing import Annotated

from fastapi import APIRouter, Form, Response, UploadFile

from bot.console.jobs import Job
from bot.console.scope import Scope
from bot.console.search import Filter
from bot.console.visit import Flag, Text, Visit, Visiting, found
from bot.importing import import_paths
from knowledge.audit import Editor
from knowledge.community import Community
from knowledge.errors import InputError
from knowledge.importers.options import ImportOptions
from knowledge.importers.report import Report
from knowledge.sources import source_with_key
from knowledge.tables.console import Upload

router = APIRouter()


def upload_folder(community: Community) -> Path:
    return community.home / "uploads"


@router.get("/uploads")
def blank(visit: Visiting) -> Response:
    return visit.page("upload.html")


@router.post("/uploads")
def upload(
    visit: Visiting,
    file: UploadFile,
    chat: Annotated[Filter[int], Form()] = None,
    is_history: Flag = False,
    base_url: Text = "",
    subject: Text = "",
) -> Response:
    community, scope = visit.community, visit.scope
    options = replace(
        _options(visit, chat, is_history), base_url=base_url.strip() or None, subject=subject.strip() or None
    )
    name = re.sub(r"[\x00-\x1f]", "", re.split(r"[/\\]", file.filename or "")[-1])[-60:]
    if not name.strip("."):
        raise InputError("Choose a file to upload.")
    upload_folder(community).mkdir(exist_ok=True)
    folder = tempfile.TemporaryDirectory(dir=upload_folder(community))
    path = Path(folder.name, name)
    with path.open("wb") as copy:
        shutil.copyfileobj(file.file, copy)

    def work(job: Job) -> Report:
        with folder:
            report = import_paths(community, [path], options, job.report)
        _record(community, scope, report)
        return report

    return visit.start_job(f"Import {name}", work)


@router.get("/jobs/{name}")
def follow(visit: Visiting, name: str) -> Response:
    return visit.page("job.html", job=found(visit.jobs.get((visit.scope.person.key, name))))


def _options(visit: Visit, chat_id: int | None, is_history: bool) -> ImportOptions:
    community, scope = visit.community, visit.scope
    chat_key = visit.own_source(chat_id).key if chat_id else None
    if is_history and not chat_key:
        raise InputError("Choose the chat that this is the history of.")

    def may_write(key: str) -> bool:
        """An export can claim to be any chat, also one that the bot has yet to join."""
        with community.database.read() as session:
            source = source_with_key(session, key)
        if source:
            return source.id in scope.own
        kind, _, place = key.partition(":")
        # The key of an HTML export is a digest of what is in it, so it claims nothing.
        return scope.is_owner or kind == "telegram-html" or Path(place).is_relative_to(Path("upload", scope.person.key))

    shared_with = (chat_key,) if chat_key and not is_history else ()
    return ImportOptions(shared_with, chat_key if is_history else None, upload=scope.person.key, may_write=may_write)


def _record(community: Community, scope: Scope, report: Report) -> None:
    for each in report.sources:
        with Editor(community, scope.person, {each.source_id}).editing("Uploaded an import") as edit:
            edit.concerning(each.source_id)
            if each.source_id not in scope.own and not scope.is_owner:
                edit.session.merge(Upload(source_id=each.source_id, person_key=scope.person.key))
