from edad.ledger.core.options import Option, switch

EACH_ROUND = Option("initiative.each-round", "off", switch, "classic.option.each-round")
