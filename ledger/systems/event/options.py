from edad.ledger.core.options import Option, number

BARE_HANDS = Option("event.bare-hands", "25", number(0, 1000), "event.option.bare-hands")
OPTIONS = (BARE_HANDS,)
