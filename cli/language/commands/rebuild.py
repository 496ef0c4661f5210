from edad.cli.language.call import Call
from edad.cli.language.output import Output
from edad.cli.language.registry import command
from edad.ledger.messages import Message
from edad.ledger.reading import Reader
from edad.ledger.refusal import Refusal
from edad.projections.tables.store import read_tables


@command("rebuild", shell_only=True)
def rebuild(call: Call) -> Output:
    campaign = call.context.campaign
    if campaign.database.read_only:
        raise Refusal("store.read-only", file=campaign.database.label)
    events = Reader(campaign).position
    campaign.forget()
    read_tables(campaign).rebuild()
    campaign.state()
    return Output({"events": events}, [Message("screen.rebuilt", count=events)])
