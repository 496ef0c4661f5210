from typing import Annotated

from typer import Argument

from edad.cli.call import Call
from edad.cli.desk import SUFFIX
from edad.cli.files.backups import copy_campaign, dated_name
from edad.cli.output import Output
from edad.cli.registry import command
from edad.ledger.messages import Message
from edad.ledger.store.sqlite import SqliteFile


@command("backup", shell_only=True)
def backup(call: Call, target: Annotated[str, Argument(metavar="TARGET")]) -> Output:
    database = call.desk.campaign.database
    assert isinstance(database, SqliteFile)
    path = call.file(target)
    if path.is_dir():
        path = dated_name(database, path)
    copy_campaign(database, path)
    beside = path.suffix == SUFFIX and path.absolute().parent == database.path.parent
    warnings = [Message("file.two-campaigns", file=database.path.name)] if beside else []
    data: dict[str, object] = {"file": str(path), "warnings": warnings}
    return Output(data, [Message("file.backed-up", file=str(path))], warnings)
