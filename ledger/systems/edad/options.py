from edad.ledger.options import Option, number

DEFENCE = Option("edad.defence", "10", number(), "edad.option.defence")
OPTIONS = (DEFENCE,)
