from edad.cli.language.output import Columns, Output, heading
from edad.cli.language.screens import columns
from edad.ledger.messages import Joined, Message
from edad.projections.characters.wording import standing_of
from edad.projections.encounters.prepared import PreparedEncounter
from edad.projections.narration.encounters import several
from edad.projections.narration.narrator import aside


def _played(encounter: PreparedEncounter) -> Message | None:
    return Message("encounter.played", number=encounter.fight) if encounter.fight else None


def encounters_screen(encounters: list[PreparedEncounter]) -> Output:
    rows = [
        (
            e.name,
            [several(foes.member.character.name, foes.count) for foes in e.foes],
            e.worth,
            e.share,
            _played(e),
        )
        for e in encounters
    ]
    table = Columns(rows, columns("name", "foes", "worth", "share", of="encounter"))
    return Output({"encounters": encounters}, [table] if rows else [])


def encounter_screen(encounter: PreparedEncounter) -> Output:
    rows = [
        (m.character.name, foes.count, m.hp, m.worth, foes.worth, standing_of(m.character))
        for foes in encounter.foes
        for m in [foes.member]
    ]
    award = [Message("encounter.worth", worth=encounter.worth)]
    if encounter.sharers:
        award.append(Message("encounter.share", share=encounter.share, count=encounter.sharers))
    title = aside(Message("encounter.title", name=encounter.name), _played(encounter))
    table = Columns(rows, columns("foes", "count", "hp", "worth", "total", of="encounter"))
    return Output(encounter.to_json(), [heading(title), table, Joined(award)])
