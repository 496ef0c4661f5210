"""What the GM does while running the table: sessions, rolls, rests and wounds."""

from collections.abc import Iterable, Iterator
from datetime import date

from edad.ledger.characters.rest import Rest
from edad.ledger.characters.sheet_commands import (
    AddCondition,
    Damage,
    GiveTempHitPoints,
    Heal,
    RemoveCondition,
)
from edad.ledger.core import lookup
from edad.ledger.core.audience import GM, TABLE
from edad.ledger.core.offers import Offer
from edad.ledger.core.parameters import REASON, ROUNDS, Parameter, field, fillable, suggestions
from edad.ledger.core.state.campaign import State
from edad.ledger.core.state.characters import Character
from edad.ledger.core.syntax import system_commands
from edad.ledger.core.system import load_system
from edad.ledger.dice.commands import AskTest, MakeTest, RollDice
from edad.ledger.fights.commands import LeaveFight
from edad.ledger.karma.commands import GiveBonus
from edad.ledger.messages import Message, typed
from edad.ledger.offers.forms import (
    HIT_POINTS,
    audience,
    for_several,
    hiding,
    in_play,
    is_possible,
    named,
    targets,
)
from edad.ledger.store.types import command_class
from edad.ledger.story.commands import (
    BeginDay,
    DateDay,
    EndSession,
    FileNote,
    JoinSession,
    StartSession,
)


def _party(state: State) -> Parameter:
    """Some player characters: those present, unless told."""
    present = ",".join(character.id for character in lookup.party(state))
    options, name = named(state.player_characters()), Message("offer.play.who")
    return field("who", "several", options=options, default=present, required=True, name=name)


def session_offers(state: State) -> Iterator[Offer]:
    everyone = state.player_characters()
    if (session := state.open_session) is None:
        parameters = [
            field("title", "text"),
            field("date", "date", default=date.today().isoformat(), required=True),
            *([field("absent", "several", options=named(everyone))] if everyone else []),
        ]
        name = Message("offer.start-session")
        yield Offer(StartSession, "session start", None, name, parameters=parameters)
        return
    if absent := targets(c for c in everyone if c.id not in session.present):
        join = Offer(JoinSession, "session join", None, Message("offer.join-session"))
        yield for_several(join, absent)
    asks = Message("offer.ask.end-session")
    yield Offer(EndSession, "session end", None, Message("offer.end-session"), asks=asks)


def table_offers(state: State) -> Iterator[Offer]:
    """Tests, a roll, a note and a bonus."""
    everyone = in_play(state)
    if everyone:
        yield from _tests(state, everyone)
    roll = [
        field("expression", "dice", required=True, default="1d20"),
        *([field("by", "choice", options=named(everyone))] if everyone else []),
        field("text", "text", name=Message("offer.field.purpose")),
        audience(state, TABLE),
    ]
    yield Offer(RollDice, "roll", None, Message("offer.roll"), parameters=roll, arrange=hiding)
    subjects = suggestions(c.name for c in everyone)
    subject = field("on", "text", options=subjects, name=Message("offer.play.subject"))
    note = [field("text", "prose", required=True), subject, audience(state, GM)]
    if state.session:
        past = field("session", "number", least=1, most=state.session.number, rare=True)
        note.append(past)
    yield Offer(FileNote, "note", None, Message("offer.note"), parameters=note, arrange=hiding)
    if party := targets(state.player_characters()):
        bonus = Offer(GiveBonus, "karma bonus", None, Message("offer.bonus"), parameters=[REASON])
        yield for_several(bonus, party)


def _tests(state: State, everyone: list[Character]) -> Iterator[Offer]:
    system = load_system(state.system)
    subjects = {id: name for c in everyone for id, name in system.trials.subjects(state, c)}
    listed = system.sheets.has_skill_list(state)
    skill = field("skill", "choice" if listed else "text", options=tuple(subjects.items()))
    keys = system.trials.parameters(everyone[0], next(iter(subjects), ""))
    more = [
        field("bonus", "number"),
        *fillable(keys),
        *_other_ways(system.trials.ways, skill, everyone),
        audience(state, TABLE),
    ]
    asked = [skill._replace(required=True), field("dc", "number")]
    secret = field("secret", "yes-no", name=Message("offer.play.secret-dc"))
    if state.player_characters():
        name = Message("offer.play.ask")
        yield Offer(AskTest, "ask", None, name, parameters=[_party(state), *asked, secret])
    test = Offer(MakeTest, "test", None, Message("offer.test"), arrange=hiding)
    test = for_several(test, targets(everyone))
    yield test._replace(parameters=[*asked, *more])
    if everyone[1:]:
        opposed = [
            asked[0],
            field("opponent", "choice", options=named(everyone), required=True),
            skill._replace(label="offer.field.opposing_skill"),
        ]
        name = Message("offer.opposed-test")
        yield test._replace(name=name, aim="one", parameters=[*opposed, *more])


def _other_ways(
    ways: Iterable[str], skill: Parameter, everyone: list[Character]
) -> Iterator[Parameter]:
    known = {
        "using": skill._replace(label="offer.field.using"),
        "take": field("take", "choice", options=suggestions(["10", "20"])),
        "toward": field(
            "toward", "choice", options=named(everyone), name=Message("offer.play.toward")
        ),
    }
    return (known[way]._replace(rare=True) for way in (*ways, "toward"))


def answer_offers(state: State, character: Character) -> Iterator[Offer]:
    """The tests that the GM has called for."""
    trials, who = load_system(state.system).trials, character.id
    for skill, called in character.asked.items() if character.plays else ():
        keys = trials.parameters(character, skill)
        yield Offer(
            MakeTest,
            "test",
            who,
            Message("offer.play.answer", skill=trials.name_of(skill)),
            {"who": who, "skill": skill},
            what=skill,
            details=[] if called.dc is None else [Message("offer.play.against", dc=called.dc)],
            parameters=fillable(keys),
        )


def time_offers(state: State) -> Iterator[Offer]:
    """A rest, a new day, and whatever else the system lets the GM set for the whole table."""
    if not state.open_fight:
        if state.player_characters():
            yield Offer(Rest, "rest", None, Message("offer.play.rest"), parameters=[_party(state)])
        day = Offer(BeginDay, "day", None, Message("offer.play.day"))
        text = field("text", "text", required=True, name=Message("offer.play.story-date"))
        yield day
        yield day._replace(kind=DateDay, name=Message("offer.play.dated-day"), parameters=[text])
    for syntax in system_commands():
        if syntax.stored_as.startswith(f"{state.system}.") and syntax.fields[0].choices:
            [setting] = syntax.fields
            for value, label in (setting.choices or {}).items():
                name = Message("told.aside", text=typed(syntax.words), aside=Message(label))
                kind = command_class(syntax.stored_as)
                offer = Offer(kind, syntax.words, None, name, {setting.name: value})
                yield from [offer] if is_possible(state, offer.command()) else []


def health_offers(state: State, character: Character) -> Iterator[Offer]:
    """Wounds, healing and conditions, and the way out of a fight."""
    system, who = load_system(state.system), character.id
    fields = {"who": who}
    change = [HIT_POINTS, REASON._replace(required=False, rare=True)]
    yield Offer(Damage, "damage", who, Message("offer.damage"), fields, parameters=change)
    yield Offer(Heal, "heal", who, Message("offer.heal"), fields, parameters=change)
    name = Message("offer.sheet.temp-hp")
    yield Offer(GiveTempHitPoints, "heal", who, name, fields, parameters=[HIT_POINTS])
    known = tuple((id, system.words.name("condition", id)) for id in system.conditions)
    parameters = [field("condition", "text", required=True, options=known), ROUNDS]
    name = Message("offer.add-condition")
    yield Offer(AddCondition, "condition", who, name, fields, parameters=parameters)
    for id in character.conditions:
        name = Message("offer.remove-condition", condition=system.words.name("condition", id))
        yield Offer(RemoveCondition, "condition", who, name, fields | {"condition": id})
    if state.open_fight and state.open_fight.holds(who):
        yield Offer(LeaveFight, "fight leave", who, Message("offer.leave"), fields)
