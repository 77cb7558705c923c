"""`askedbefore export`."""

from bot.cli.lines import print_json
from bot.cli.opening import open_community
from knowledge.audience import operator_audience
from knowledge.export import exported_entries


def command() -> None:
    """Print every entry as a line of JSON, with its best answer first."""
    with open_community() as community, community.database.read() as session:
        for entry in exported_entries(session, operator_audience(session), community.clock()):
            print_json(entry.as_json())
