from edad.cli.language.output import Columns, Figure, Output
from edad.cli.language.screens import columns
from edad.ledger.messages import Joined, Message
from edad.projections.characters.roster import Member
from edad.projections.characters.wording import standing_of


def roster_screen(members: list[Member]) -> Output:
    rows, has_worth = [], any(member.worth is not None for member in members)
    for member in members:
        c = member.character
        health = Figure(Joined([member.hp, member.max_hp], "/") if c.known else "?")
        karma = Figure(member.karma if c.role == "pc" else "")
        figures = [health, karma, *[Figure(member.worth)] * has_worth]
        rows.append((c.name, c.player or Message(f"word.{c.role}"), *figures, standing_of(c)))
    table = Columns(
        rows, columns("name", "player", "hp", "karma", *["worth"] * has_worth), indent=0
    )
    data = {member.character.name: member.to_json() for member in members}
    return Output({"characters": data}, [table if rows else Message("screen.no-characters")])
