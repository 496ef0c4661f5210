"""An account's entries read the same however they are cut, and in whichever process."""

import pickle
from itertools import chain

import pytest

from edad.projections.exports.entries import Wording
from edad.projections.view import View
from forgery import played


@pytest.mark.parametrize("viewer", ["gm", "table", "player:Anne"])
def test_a_cut_at_any_length_changes_nothing(game, viewer):
    played(game)
    game("note a slip\nundo")
    view = View(game.campaign, viewer)
    wording = Wording(view, "fr", brief=False)
    whole = wording.steps((0, view.position))
    assert any(step.told.undone for step in whole)
    for length in (1, 2, 5, view.position):
        stretches = view.stretches(0, view.position, length)
        assert list(chain.from_iterable(map(wording.steps, stretches))) == whole


def test_a_view_that_is_sent_keeps_its_viewer_and_its_entry(game):
    played(game)
    view = View(game.campaign, "player:Anne", at="5")
    wording = Wording(view, "en", brief=False)
    sent = pickle.loads(pickle.dumps(wording))
    with sent.view._campaign:
        steps = pickle.loads(pickle.dumps(sent.steps((0, game.campaign.stream.head))))
    assert steps == wording.steps((0, view.position))
    assert [step.told.entry for step in steps] == ["1", "2", "3", "4", "5"]
