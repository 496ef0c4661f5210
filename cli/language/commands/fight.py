from typing import Annotated

from typer import Argument, Option

from edad.cli.language.call import Call
from edad.cli.language.output import Output
from edad.cli.language.params import (
    Keys,
    Name,
    Who,
    only_keys,
    split_keys,
    text,
)
from edad.cli.language.registry import command
from edad.cli.language.usage import Usage, blanks, one_of
from edad.ledger.core import lookup
from edad.ledger.core.names import normalise
from edad.ledger.core.parameters import WITH
from edad.ledger.core.system import load_system
from edad.ledger.fights import commands as fights
from edad.ledger.messages import Message, spellings

Action = Annotated[str, Argument(metavar="ACTION")]
Aim = Annotated[list[str] | None, Argument(metavar="TARGET] [KEY=VALUE…")]


@command("fight start", writes=True, dice=True)
def start(
    call: Call,
    sides: Annotated[list[str] | None, Option("--side", metavar="SIDE=A,B")] = None,
    words: Annotated[list[str] | None, Argument(metavar="NAME] [KEY=VALUE…")] = None,
    encounter: Annotated[str | None, Option("--encounter", metavar="ENCOUNTER")] = None,
    surprised: Annotated[list[str] | None, Option("--surprised", metavar="SIDE")] = None,
    order: Annotated[str | None, Option("--order", metavar="A,B,…")] = None,
) -> Output:
    name, keys = split_keys(words)
    if not sides and encounter is None:
        raise one_of("--side SIDE=A,B", "--encounter ENCOUNTER")
    if nameless := next((side for side in sides or () if "=" not in side), None):
        raise Usage("usage.bad-form", text=nameless, form=blanks("SIDE=A,B"))
    fight = fights.StartFight(
        name=text(name),
        sides=tuple(side.partition("=")[::2] for side in sides or ()),
        surprised=tuple(side for typed in surprised or () for side in typed.split(",")),
        order=order,
        keys=keys,
    )
    return call.record(fight if encounter is None else _prepared(fight, encounter, call.language))


def _prepared(fight: fights.StartFight, encounter: str, language: str) -> fights.StartFight:
    """Each of its two sides is named as the line cites it, or else in the GM's language."""
    from edad.ledger.encounters.commands import StartEncounter

    cited = [*(side for side, _ in fight.sides), *fight.surprised]

    def side(label: str) -> str:
        typed = (text for text in cited if normalise(text) in map(normalise, spellings(label)))
        return next(typed, Message(label).render(language))

    return StartEncounter(
        **vars(fight),
        encounter=encounter,
        party_side=side("word.party"),
        foe_side=side("word.foes"),
    )


def _declare(
    call: Call, who: str, action: str, words: list[str] | None, *, reaction: bool
) -> Output:
    target, keys = split_keys(words)
    if target:
        system = load_system((state := call.context.campaign.state()).system)
        named = not state.open_fight or bool(lookup.fitting(target[0], lookup.fighters(state)))
        if key := system.fights.leading_key(system, action, keys, names_someone=named):
            # No target follows an item, whose name may have several words.
            length = len(target) if key == WITH.id else 1
            keys[key], target = " ".join(target[:length]), target[length:]
    return call.record(
        fights.Act(who=who, verb=action, target=text(target), keys=keys, reaction=reaction)
    )


@command("fight act", writes=True, dice=True, players=True)
def act(call: Call, who: Who, action: Action, words: Aim = None) -> Output:
    return _declare(call, who, action, words, reaction=False)


@command("fight react", writes=True, dice=True, players=True)
def react(call: Call, who: Who, action: Action, words: Aim = None) -> Output:
    return _declare(call, who, action, words, reaction=True)


@command("fight pass", writes=True, dice=True, players=True)
def pass_turn(call: Call, who: Who) -> Output:
    return call.record(fights.PassTurn(who=who))


@command("fight wait", writes=True, dice=True, players=True)
def wait(call: Call, who: Who, after: Annotated[str, Option("--after", metavar="OTHER")]) -> Output:
    return call.record(fights.WaitTurn(who=who, after=after))


@command("fight order", writes=True, dice=True)
def reorder(call: Call, order: Annotated[list[str], Argument(metavar="A,B,…")]) -> Output:
    return call.record(fights.Reorder(order=",".join(order)))


@command("fight next", writes=True, dice=True)
def go_on(call: Call, keys: Keys = None) -> Output:
    return call.record(fights.Next(keys=only_keys(keys)))


@command("fight join", writes=True, dice=True)
def join(
    call: Call,
    name: Name,
    side: Annotated[str, Option("--side", metavar="SIDE")],
    keys: Keys = None,
) -> Output:
    return call.record(fights.JoinFight(who=name, side=side, keys=only_keys(keys)))


@command("fight leave", writes=True, dice=True)
def leave(call: Call, name: Name) -> Output:
    return call.record(fights.LeaveFight(who=name))


@command("fight end", writes=True)
def end(call: Call) -> Output:
    return call.record(fights.EndFight())


@command("fight show", reads=True)
def show(
    call: Call, fight: Annotated[list[str] | None, Argument(metavar="FIGHT")] = None
) -> Output:
    from edad.cli.language.screens.fight import fight_screen
    from edad.projections.fights.frames import last_frame

    frame = last_frame(call.view, text(fight))
    return Output(frame.to_json(), fight_screen(frame))


@command("fight list", reads=True)
def list_fights(call: Call) -> Output:
    from edad.cli.language.screens.fight_list import fights_screen
    from edad.projections.fights.listing import fight_list

    return fights_screen(fight_list(call.view))
