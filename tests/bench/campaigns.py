"""Long campaigns with a realistic mix of entries, played through the real commands."""

import datetime
import random
from pathlib import Path

from edad.ledger.campaign import Campaign
from edad.ledger.characters.commands import AddCharacter, RetireCharacter
from edad.ledger.characters.sheet_commands import Give, Heal
from edad.ledger.core.faces import Chance
from edad.ledger.dice.commands import MakeTest, RollDice
from edad.ledger.entries.commands import Undo
from edad.ledger.fights.commands import Act, EndFight, Next, StartFight
from edad.ledger.karma.award import EndAdventure
from edad.ledger.karma.commands import Gamble, GiveBonus, RerollWithKarma
from edad.ledger.story.commands import EndSession, Init, StartAdventure, StartSession, WriteNote

PARTY = {"Brann": "Hugo", "Maëlle": "Inès", "Tybalt": "Noé", "Ysolde": "Lou"}
SKILLS = ("perception", "stealth", "agility", "bluff", "arcana")
# A session is about 450 events, so the smallest campaign still holds a whole adventure.
SESSIONS_AN_ADVENTURE = 2


class _Table:
    def __init__(self, campaign):
        self.campaign = campaign
        self.random = random.Random(1)
        self.chance = Chance(1)

    def send(self, command):
        return self.campaign.send(command, chance=self.chance)

    def found(self):
        self.send(Init(name="Longue"))
        for name, player in PARTY.items():
            keys = {"str": "15", "con": "400", "sword": "5", "perception": "3"}
            self.send(AddCharacter(name=name, player=player, keys=keys, items=("sword",)))
        keys = {"str": "12", "con": "12", "dagger": "2", "worth": "20"}
        self.send(
            AddCharacter(name="Gobelin", role="model", keys=keys, items=("dagger", "leather"))
        )

    def adventure(self):
        self.send(StartAdventure(name="Quête"))
        for _ in range(SESSIONS_AN_ADVENTURE):
            self.send(StartSession(date=datetime.date(2026, 1, 1)))
            for _ in range(2):
                for _ in range(20):
                    self.scene()
                self.fight()
            self.send(EndSession())
        self.send(EndAdventure())

    def scene(self):
        who, draw = self.random.choice(list(PARTY)), self.random.random()
        if draw < 0.55:
            self.send(MakeTest(who=who, skill=self.random.choice(SKILLS), dc=14))
            if draw < 0.04:
                self.send(RerollWithKarma(who=who))
        elif draw < 0.7:
            self.send(RollDice(expression="2d6+1", by=who, secret=draw < 0.58))
            if draw > 0.68:
                self.send(Undo())
        elif draw < 0.9:
            self.send(
                WriteNote(text="La porte grince, et quelque chose bouge.", secret=draw < 0.75)
            )
        elif draw < 0.94:
            self.send(Give(who=who, thing="pièces d'or", amount=5))
        elif draw < 0.98:
            self.send(GiveBonus(who=who, reason="beau geste"))
        else:
            self.send(Gamble(who=who, expression="1d4"))

    def open_fight(self):
        self.send(AddCharacter(name="Gobelin", role="npc", like="Gobelin", count=3))
        self.send(
            StartFight(name="Embuscade", sides=(("groupe", "party"), ("gobelins", "Gobelin")))
        )

    def attack(self):
        state = self.campaign.state()
        fight = state.fight
        head = fight.order[0]
        foes = [who for who in fight.order if fight.fighters[who].npc != fight.fighters[head].npc]
        if foes:
            who, target = state.character(head).name, state.character(foes[0]).name
            self.send(Act(who=who, verb="attack", target=target))
        return bool(foes)

    def fight(self):
        self.open_fight()
        for _ in range(12):
            if not self.attack():
                break
            self.send(Next())
        self.send(EndFight())
        self.send(RetireCharacter(who="Gobelin", dead=True))
        self.send(Heal(who="party", expression="400"))


def build(path: Path, events: int) -> Path:
    """Plays whole adventures until there are that many events. An existing file is reused."""
    if not path.exists():
        draft = path.with_suffix(".part")
        draft.unlink(missing_ok=True)
        with Campaign.new(draft) as campaign:
            table = _Table(campaign)
            campaign.batch(table.found)
            while campaign.stream.head < events:
                campaign.batch(table.adventure)
        draft.rename(path)
    return path


def mention(path: Path, text: str, times: int) -> None:
    """Adds that note, with some play after each time."""
    with Campaign.open(path) as campaign:
        table = _Table(campaign)

        def play():
            for _ in range(times):
                table.send(WriteNote(text=text))
                for _ in range(25):
                    table.scene()

        campaign.batch(play)


def leave_a_blow_pending(path: Path) -> None:
    """Leaves a fight open with an attack on the stack, so that `fight next` has work to do."""
    with Campaign.open(path) as campaign:
        table = _Table(campaign)
        if not campaign.state().open_fight:
            table.open_fight()
        if not campaign.state().fight.stack and not table.attack():
            table.send(EndFight())
            table.open_fight()
            table.attack()
