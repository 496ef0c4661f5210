from typing import Annotated

from typer import Argument

from edad.cli.files.backups import copy_campaign, dated_name
from edad.cli.files.names import SUFFIX
from edad.cli.language.call import Call
from edad.cli.language.output import Output
from edad.cli.language.registry import command
from edad.ledger.messages import Message
from edad.ledger.messages.passwords import is_address
from edad.ledger.store.sqlite import SqliteFile


@command("backup", shell_only=True)
def backup(call: Call, target: Annotated[str, Argument(metavar="TARGET")]) -> Output:
    campaign = call.context.campaign
    database, path = campaign.database, call.file(target)
    warnings = []
    if is_address(target):
        copy = copy_campaign(campaign, target)
    else:
        path = dated_name(database, path) if path.is_dir() else path
        copy = copy_campaign(campaign, path)
        beside = isinstance(database, SqliteFile) and path.parent.samefile(database.path.parent)
        if beside and path.suffix == SUFFIX:
            warnings.append(Message("file.two-campaigns", file=database.label))
    data: dict[str, object] = {"file": copy, "warnings": warnings}
    return Output(data, [Message("file.backed-up", file=copy)], warnings)
