"""The review queue. Each kind of item is a module here."""

from bot.console.queue import (
    ageing,
    conflicting,
    drafts,
    duplicates,
    facts,
    held,
    reported,
    unanswered,
    unconfirmed,
    unsure,
)

_MOST_USEFUL_FIRST = (reported, held, unsure, unanswered, facts, duplicates, conflicting, ageing, drafts, unconfirmed)

KINDS = {module.KIND.name: module.KIND for module in _MOST_USEFUL_FIRST}
