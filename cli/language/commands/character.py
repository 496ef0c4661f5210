from typing import Annotated

from typer import Argument, Option

from edad.cli.language.call import Call
from edad.cli.language.output import Output
from edad.cli.language.params import Keys, Name, only_keys
from edad.cli.language.registry import command
from edad.cli.language.usage import Usage, one_of
from edad.ledger.characters.commands import (
    AddCharacter,
    RenameCharacter,
    RetireCharacter,
    ReturnCharacter,
    SetCharacter,
)

Feats = Annotated[list[str] | None, Option("--feat", metavar="ID")]
Player = Annotated[str | None, Option("--player", metavar="PLAYER")]


@command("character add", writes=True)
def add(
    call: Call,
    name: Annotated[str | None, Argument(metavar="NAME")] = None,
    keys: Keys = None,
    player: Player = None,
    npc: Annotated[bool, Option("--npc")] = False,
    model: Annotated[bool, Option("--model")] = False,
    like: Annotated[str | None, Option("--like", metavar="NAME")] = None,
    count: Annotated[int | None, Option("--count", metavar="K")] = None,
    feats: Feats = None,
    items: Annotated[list[str] | None, Option("--item", metavar="ID")] = None,
) -> Output:
    if npc + model + (player is not None) > 1:
        raise one_of("--player", "--npc", "--model")
    added = AddCharacter(
        name=name or "",
        role="model" if model else "npc" if npc else "pc",
        player=player,
        like=like,
        count=count,
        keys=only_keys(keys),
        feats=tuple(feats or ()),
        items=tuple(items or ()),
    )
    if name is not None:
        return call.record(added)
    if call.context.ask is None or call.context.confined or call.json:
        raise Usage("interview.no-terminal")
    from edad.cli.language.interview import Interview

    return Interview(call, call.context.ask, added).run()


@command("character set", writes=True)
def grant(
    call: Call,
    name: Name,
    keys: Keys = None,
    feats: Feats = None,
    lost: Annotated[list[str] | None, Option("--remove-feat", metavar="ID")] = None,
    player: Player = None,
) -> Output:
    return call.record(
        SetCharacter(
            who=name,
            keys=only_keys(keys),
            feats=tuple(feats or ()),
            lost_feats=tuple(lost or ()),
            player=player,
        )
    )


@command("character rename", writes=True)
def rename(call: Call, name: Name, new: Annotated[list[str], Argument(metavar="NEW")]) -> Output:
    return call.record(RenameCharacter(who=name, name=" ".join(new)))


@command("character retire", writes=True)
def retire(call: Call, name: Name, dead: Annotated[bool, Option("--dead")] = False) -> Output:
    return call.record(RetireCharacter(who=name, dead=dead))


@command("character return", writes=True)
def come_back(call: Call, name: Name) -> Output:
    return call.record(ReturnCharacter(who=name))


@command("character list", reads=True)
def list_characters(call: Call, everyone: Annotated[bool, Option("--all")] = False) -> Output:
    from edad.cli.language.screens.roster import roster_screen
    from edad.projections.characters.roster import roster

    return roster_screen(roster(call.view, everyone=everyone))
