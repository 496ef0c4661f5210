from edad.cli.language.output import Output, faint, heading
from edad.ledger.entries.seals import Seal
from edad.ledger.entries.writing import Receipt
from edad.ledger.messages import Message


def with_seal(output: Output, receipt: Receipt) -> Output:
    """Adds the seal to the answer of a command that makes one."""
    seal = str(Seal.of(receipt.entry, receipt.records[-1].table_hash))
    told = [heading(Message("audit.seal", seal=seal)), faint(Message("audit.post-the-seal"))]
    return output.extended({"seal": seal}, told)
