"""What a synchronised folder leaves beside a campaign."""

import shutil
from contextlib import closing

import pytest

from edad.ledger.refusal import Refusal
from support import Game

CERTAIN = [
    " (conflicted copy)",
    " (Anne's conflicted copy 2026-01-10)",
    " (Copie en conflit de PC-Anne 2026-01-10)",
    " (conflicted copy 2026-01-10 093612)",
    ".sync-conflict-20260110-093612-ABCDEFG",
    "_conflict-20260110-093612",
    " [Conflit]",
]
LIKELY = [" (1)", " 2", "-DESKTOP-4F7K2"]


def conflict(ending):
    with closing(Game("Val [1].edad")):
        pass
    with closing(Game(shutil.copy("Val [1].edad", f"Val [1]{ending}.edad"), new=False)) as copy:
        copy("note ailleurs")
    return copy.location


@pytest.mark.parametrize("ending", CERTAIN + LIKELY)
def test_the_hint_merges_the_copy_and_never_opens_it(ending):
    copy = conflict(ending)
    with closing(Game("", new=False)) as game:
        with pytest.raises(Refusal) as refused:
            game("status")
        assert f'edad -c "Val [1].edad" merge "{copy}"' in str(refused.value)
        assert f'-c "{copy}"' not in str(refused.value)
        assert game(f'merge "{copy}"')["merged"] == 1


@pytest.mark.parametrize("ending", [CERTAIN[0], LIKELY[0]])
def test_a_named_campaign_warns_of_a_copy_that_is_surely_one(ending):
    copy = conflict(ending)
    with closing(Game("Val [1].edad", new=False)) as game:
        assert (copy in game.text("status")) == (ending in CERTAIN)
