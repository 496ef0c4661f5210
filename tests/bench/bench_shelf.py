"""A campaign that has buried very many NPCs, beside one that has buried few."""

import shutil
from functools import partial

from timing import at_most, one_shot, ratio

from edad.ledger.campaign import Campaign
from edad.ledger.characters.commands import AddCharacter, RetireCharacter
from edad.ledger.fights.commands import StartFight
from edad.ledger.story.commands import Init

BATCH = 50


def _graveyard(folder, fallen):
    path = folder / f"fallen-{fallen}.edad"
    if not path.exists():
        with Campaign.new(path) as campaign:
            campaign.send(Init(name="Charnier"))
            for name in ("Brann", "Ysolde"):
                campaign.send(AddCharacter(name=name, items=("sword",)))
            horde = AddCharacter(name="Orc", role="npc", count=BATCH, items=("dagger", "leather"))
            for _ in range(fallen // BATCH):
                campaign.send(horde)
                campaign.send(RetireCharacter(who="Orc", dead=True))
            campaign.send(StartFight(sides=(("nous", "Brann"), ("eux", "Ysolde"))))
    return shutil.copy(path, folder / f"working-{path.name}")


def measure(folder, quick):
    fallen = 2000 if quick else 20_000
    few, many = _graveyard(folder, 0), _graveyard(folder, fallen)

    def next_turn(path):
        with Campaign.open(path) as campaign:
            state = campaign.state()
            first, second = (state.character(who).name for who in state.fight.order)
        one_shot(path, "fight", "act", first, "attack", second, "--dice", "1")
        return one_shot(path, "fight", "next")

    for what, command in (
        ("roll", lambda path: one_shot(path, "roll", "1d20", "--by", "Bra")),
        ("sheet", lambda path: one_shot(path, "sheet", "Brann")),
        ("fight next", next_turn),
    ):
        slowed = ratio(partial(command, many), partial(command, few), 9)
        yield at_most(f"`{what}`, {fallen:,} fallen NPCs ÷ none", slowed, 1.1)
    with Campaign.open(many) as campaign:
        [(largest,)] = campaign.database.query("SELECT MAX(length(state)) FROM snapshots")
    yield at_most(f"the largest snapshot, {fallen:,} fallen NPCs", largest / 1000, 50, "kB")
