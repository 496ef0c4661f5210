from edad.cli.output import Columns, Figure, Output, heading
from edad.cli.screens import columns, labelled_line
from edad.ledger.characters.state import Character
from edad.ledger.messages import Joined, Message
from edad.ledger.providence.state import Pool
from edad.projections.narration.teller import aside
from edad.projections.sheet import Sheet
from edad.projections.view import View


def standing_of(character: Character) -> list[object]:
    """What sets a character apart from one who is up and in play."""
    status = [Message(f"word.{character.status}")] if character.status != "active" else []
    return [*status] or [Message("word.down")] * character.down


def pool_text(pool: Pool) -> object:
    return aside(pool.total, pool.hidden and Message("screen.of-which-hidden", count=pool.hidden))


def sheet_screen(sheet: Sheet) -> list[object]:
    character, name = sheet.character, sheet.system.name
    role = character.player or Message(f"word.{character.role}")
    hidden = character.hidden_karma and Message(
        "screen.of-which-hidden", count=character.hidden_karma
    )
    items = [
        aside(
            name("item", item),
            *sheet.system.trait_names(character.items[item].traits),
            "hp" in facts and Joined([facts["hp"], facts.get("max_hp")], "/"),
        )
        for item, facts in sheet.items.items()
    ]
    parts: dict[str, list[object]] = {
        "hp": [Joined([sheet.hp, sheet.max_hp], "/")],
        "karma": [aside(character.karma, hidden)],
        "stats": [Joined([name("stat", key), value]) for key, value in sheet.stats.items()],
        "skills": [
            Joined([name("skill", key), value])
            for key, value in sheet.skills.items()
            if character.ranks.get(key)
        ],
        "feats": [name("feat", feat) for feat in character.feats],
        "items": items,
        "goods": [Joined([amount, thing]) for thing, amount in character.goods.items()],
        "providence": [Joined([cult, pool_text(pool)]) for cult, pool in character.pools.items()],
        "powers": list(character.powers),
        "conditions": [name("condition", condition) for condition in character.conditions],
    }
    title = heading(aside(character.name, role, *standing_of(character)))
    return [title, *(labelled_line(label, shown) for label, shown in parts.items() if shown)]


def roster_screen(view: View, characters: list[Character]) -> Output:
    state, system = view.state, view.system
    data: dict[str, object] = {}
    rows = []
    for c in sorted(characters, key=lambda c: ("pc", "npc", "model").index(c.role)):
        hp, max_hp, karma = None, None, None
        if c.known:
            hp, max_hp, karma = system.hp(state, c), system.max_hp(state, c), c.karma
        facts = {"role": c.role, "player": c.player, "status": c.status, "down": c.down}
        data[c.name] = facts | {"hp": hp, "max_hp": max_hp, "karma": karma}
        health = Figure(Joined([hp, max_hp], "/") if c.known else "?")
        who = c.player or Message(f"word.{c.role}")
        rows.append((c.name, who, health, Figure(karma if c.role == "pc" else ""), standing_of(c)))
    table = Columns(rows, columns("name", "player", "hp", "karma"), indent=0)
    return Output({"characters": data}, [table if rows else Message("screen.no-characters")])
