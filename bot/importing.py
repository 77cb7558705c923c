"""The one way to import, for the command line, the console and the benchmarks."""

from collections.abc import Sequence
from pathlib import Path

from actions.pipeline import Pipeline
from bot.settings import AnswerSettings
from knowledge.community import Community
from knowledge.importers.options import ImportOptions, Progress
from knowledge.importers.report import Report
from knowledge.importers.run import Importer


def import_paths(
    community: Community,
    paths: Sequence[Path],
    options: ImportOptions | None = None,
    progress: Progress = lambda *_: None,
) -> Report:
    importer = Importer(community, Pipeline(community).group_duplicates, AnswerSettings.load().encoder, progress)
    return importer.run(paths, options or ImportOptions())
