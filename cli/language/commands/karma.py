from typing import Annotated

from typer import Argument, Option

from edad.cli.language.call import Call
from edad.cli.language.output import Output
from edad.cli.language.pages import PageFile, write_page
from edad.cli.language.params import (
    Expression,
    Name,
    Number,
    Overwrite,
    Reason,
    RollEntry,
    RollPurpose,
    Secret,
    Session,
    only_keys,
    text,
)
from edad.cli.language.registry import command
from edad.cli.language.usage import one_of
from edad.ledger.core.numbers import whole
from edad.ledger.karma import commands as karma


@command("karma reroll", writes=True, dice=True, players=True)
def reroll(call: Call, name: Name, entry: RollEntry = None, purpose: RollPurpose = None) -> Output:
    return call.record(karma.RerollWithKarma(who=name, entry=entry, purpose=purpose))


@command("karma force-reroll", writes=True, dice=True)
def force_reroll(
    call: Call, name: Name, entry: RollEntry = None, purpose: RollPurpose = None
) -> Output:
    return call.record(karma.ForceReroll(who=name, entry=entry, purpose=purpose))


@command("karma bonus", writes=True)
def bonus(call: Call, name: Name, why: Reason = None) -> Output:
    return call.record(karma.GiveBonus(who=name, reason=text(why)))


@command("karma favour", writes=True)
def favour(call: Call, name: Name, amount: Number, why: Reason = None) -> Output:
    return call.record(karma.BuyFavour(who=name, amount=amount, reason=text(why)))


@command("karma disaster", writes=True)
def disaster(call: Call, name: Name, amount: Number, why: Reason = None) -> Output:
    return call.record(karma.StrikeDisaster(who=name, amount=amount, reason=text(why)))


@command("karma adjust", writes=True)
def adjust(
    call: Call, name: Name, amount: Number, why: Reason = None, secret: Secret = False
) -> Output:
    return call.record(karma.AdjustKarma(who=name, amount=amount, reason=text(why), secret=secret))


@command("karma gamble", writes=True, dice=True)
def gamble(call: Call, name: Name, expression: Expression) -> Output:
    return call.record(karma.Gamble(who=name, expression=" ".join(expression)))


@command("karma wager", writes=True)
def wager(
    call: Call,
    stakes: Annotated[list[str], Argument(metavar="NAME=STAKE…")],
    winner: Annotated[str, Option("--winner", metavar="NAME")],
) -> Output:
    staked = {name: whole(stake, name) for name, stake in only_keys(stakes).items()}
    return call.record(karma.Wager(stakes=staked, winner=winner))


@command("karma against", writes=True)
def against(call: Call, amount: Number, why: Reason = None) -> Output:
    return call.record(karma.UseAgainstParty(amount=amount, reason=text(why)))


@command("karma statement", reads=True, players=True)
def show_statement(call: Call, name: Name) -> Output:
    from edad.cli.language.screens.statements import karma_statement
    from edad.projections.karma.statements import statement

    view = call.view
    return karma_statement(view.system, statement(view, view.sheet_of(name), "karma"))


@command("karma review", reads=True)
def show_review(
    call: Call,
    adventure: Annotated[list[str] | None, Argument(metavar="ADVENTURE")] = None,
    session: Session = None,
    everything: Annotated[bool, Option("--all")] = False,
    html: PageFile = None,
    overwrite: Overwrite = False,
) -> Output:
    from edad.cli.language.screens.review import review_screen
    from edad.projections.karma.review import review
    from edad.projections.story.chapters import find_chapter

    if bool(adventure) + (session is not None) + everything > 1:
        raise one_of("ADVENTURE", "--session", "--all")
    view, chapter = call.view, None
    if session is not None:
        chapter = find_chapter(view, "session", session)
    elif adventure or (view.state.adventure and not everything):
        chapter = find_chapter(view, "adventure", text(adventure))
    if html is None:
        screen = () if call.json else review_screen(review(view, chapter, brief=True))
        return Output(lambda: review(view, chapter).to_json(), screen)
    from edad.projections.pages.review import review_page

    reviewed = review(view, chapter)
    lines = review_page(view, reviewed, call.language)
    return write_page(call, html, lines, reviewed.to_json, overwrite=overwrite)


@command("karma standings", reads=True, players=True)
def show_standings(call: Call, html: PageFile = None, overwrite: Overwrite = False) -> Output:
    from edad.cli.language.screens.standings import standings_screen
    from edad.projections.karma.standings import standings

    view = call.view
    if html is None:
        found = standings(view)
        return Output(found.to_json(), standings_screen(found))
    from edad.projections.pages.standings import standings_page

    lines = standings_page(view, call.language)
    return write_page(call, html, lines, lambda: standings(view).to_json(), overwrite=overwrite)
