"""Download entries."""

from collections.abc import Iterator

from fastapi import APIRouter, Response
from fastapi.responses import StreamingResponse

from bot.console.search import Filter
from bot.console.visit import Visiting, found
from knowledge.audience import Audience
from knowledge.export import exported_entries
from knowledge.faq_export import FORMATS
from knowledge.store import batches

router = APIRouter()


@router.get("/export")
def formats(visit: Visiting) -> Response:
    return visit.page("export.html", formats=FORMATS)


@router.get("/export/{suffix}")
def download(visit: Visiting, suffix: str, source: Filter[int] = None) -> Response:
    chosen = found(FORMATS.get(suffix))
    audience = Audience(visit.scope.seen & {source} if source else visit.scope.seen)

    def chunks() -> Iterator[str]:
        with visit.community.database.read() as session:
            yield from map("".join, batches(chosen.write(exported_entries(session, audience, visit.now)), 200))

    disposition = f'attachment; filename="askedbefore-{visit.now:%Y-%m-%d}.{suffix}"'
    return StreamingResponse(chunks(), media_type=chosen.media_type, headers={"Content-Disposition": disposition})
