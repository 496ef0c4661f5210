from typing import Annotated

from typer import Option

from edad.cli.language.call import Call
from edad.cli.language.output import Output
from edad.cli.language.registry import command
from edad.cli.web.addresses import DEFAULT_PORT
from edad.ledger.core.numbers import whole


@command("serve", shell_only=True)
def serve(
    call: Call,
    port: Annotated[int, Option("--port", metavar="N")] = DEFAULT_PORT,
    lan: Annotated[bool, Option("--lan")] = False,
    new_links: Annotated[bool, Option("--new-links")] = False,
) -> Output:
    from edad.cli.web.server import run_server

    run_server(call, whole(port, "--port", 0, 65535), lan=lan, new_links=new_links)
    # The links were the output, and they were printed when it began to listen.
    raise SystemExit(0)
