"""Ten times as many corrections in a row take about ten times as long."""

import time
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from timing import at_most, ratio

from edad.ledger.campaign import Campaign
from edad.ledger.characters.commands import AddCharacter
from edad.ledger.dice.commands import RollDice
from edad.ledger.entries.commands import Correct, Undo
from edad.ledger.karma.commands import GiveBonus
from edad.ledger.story.commands import Init


def _undos(campaign, times):
    for _ in range(times):
        campaign.send(GiveBonus(who="Brann", reason="encore"))
    return [Undo()] * times


def _corrections(campaign, times):
    entry = campaign.send(RollDice(expression="1d20", dice="20")).entry
    return [Correct(entry=entry, dice=str(1 + n % 2), reason="coquille") for n in range(times)]


def _script(folder, prepare, times):
    with TemporaryDirectory(dir=folder) as scratch:
        with Campaign.new(path := Path(scratch, "growth.edad")) as campaign:
            campaign.send(Init(name="Repentirs"))
            campaign.send(AddCharacter(name="Brann"))
            commands = campaign.batch(lambda: prepare(campaign, times))
        # Opened again, or a short script alone would find all its past in memory.
        with Campaign.open(path) as campaign:
            campaign.state()
            start = time.process_time()
            campaign.batch(lambda: [campaign.send(command) for command in commands])
            return time.process_time() - start


def measure(folder, quick):
    script = partial(_script, folder)
    # The larger goes nearly as far back as a correction may reach.
    for what, prepare in (("undos in a row", _undos), ("corrections of one entry", _corrections)):
        grown = ratio(
            partial(script, prepare, 450), partial(script, prepare, 45), 3 if quick else 7
        )
        yield at_most(f"{what}, 450 ÷ 45", grown, 15)
