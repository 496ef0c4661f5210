from edad.cli.language.output import Columns, Figure, faint, heading
from edad.cli.language.screens import columns
from edad.ledger.messages import Joined, Message
from edad.projections.fights.frames import FighterFrame, Frame
from edad.projections.narration.narrator import aside
from edad.projections.narration.story import chapter_title

_MOST_MOVES = 24


def _hit_points(fighter: FighterFrame) -> object:
    return "?" if fighter.hp is None else Joined([fighter.hp, fighter.max_hp], "/")


def _state(frame: Frame, fighter: FighterFrame) -> list[object]:
    conditions = frame.conditions_of(fighter)
    return [*([Message("word.down")] if fighter.down else []), *conditions, *fighter.notes]


def _in_order(frame: Frame) -> list[FighterFrame]:
    names = dict.fromkeys([*frame.order, *frame.fighters])
    return [frame.fighters[name] for name in names if frame.fighters[name].present]


def stack_lines(frame: Frame) -> list[Message]:
    label = Message("screen.capital", text=Message(frame.system.fights.stack_word))
    actions = Joined((action.text for action in frame.stack), " ◂ ")
    return [Message("told.labelled", label=label, text=actions)] if frame.stack else []


def fighters_table(frame: Frame, *, fallen: bool = True, sides: bool = True) -> Columns:
    fighters = [fighter for fighter in _in_order(frame) if fallen or not fighter.down]
    resources = list(dict.fromkeys(name for fighter in fighters for name in fighter.resources))
    header = [
        "",
        Message(frame.system.fights.order_word),
        *columns(*["side"] * sides, "hp"),
        *(frame.system.words.name("resource", name) for name in resources),
    ]
    rows = [
        (
            "▸" if f.name in frame.may_act else "",
            f.name,
            *[f.side] * sides,
            Figure(_hit_points(f)),
            *(
                Figure("?" if f.resources.get(name) is None else f.resources[name])
                for name in resources
            ),
            _state(frame, f),
        )
        for f in fighters
    ]
    return Columns(rows, header, indent=0)


def fight_screen(frame: Frame, *, moves: bool = True) -> list[object]:
    title = chapter_title("fight", frame.number, frame.name)
    key = "screen.fight-over" if frame.over else "screen.fight"
    round = Message(frame.system.fights.round_word)
    lines: list[object] = [heading(Message(key, title=title, round=round, number=frame.round))]
    lines += [fighters_table(frame), *stack_lines(frame), *frame.notes]
    if moves and frame.moves:
        typed = [
            (
                move.shown(frame.system),
                Message("screen.or-targets", names=move.targets[1:]) if move.targets[1:] else "",
            )
            for move in frame.moves[:-1][:_MOST_MOVES] + frame.moves[-1:]
        ]
        lines += ["", faint(Message("screen.can-do")), Columns(typed)]
        if hint := frame.system.fights.hint:
            lines.append(faint(Message(hint)))
    return lines


def frame_in_brief(frame: Frame) -> list[object]:
    """The whole frame in a line or two, for a replay."""

    def fighter(f: FighterFrame) -> object:
        held = [
            Joined([frame.system.words.name("resource", name), amount])
            for name, amount in f.resources.items()
            if amount
        ]
        name = f"▸{f.name}" if f.name in frame.may_act else f.name
        return aside(
            Joined([name] if f.hp is None else [name, _hit_points(f)]), *held, *_state(frame, f)
        )

    rules = frame.system.fights
    line = Message(
        "screen.frame",
        round=Message(rules.round_word),
        number=frame.round,
        order=Message(rules.order_word),
        fighters=Joined(map(fighter, _in_order(frame)), " · "),
    )
    return [line, *stack_lines(frame), *frame.notes]
