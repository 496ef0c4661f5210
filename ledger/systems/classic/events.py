from edad.ledger.health.events import ConditionsWaned


class ClassicConditionsWaned(ConditionsWaned):
    """Released under this name, which entries that are decided again must give once more."""

    stored_as = "classic.conditions-waned.v1"
