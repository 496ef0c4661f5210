from typing import Annotated

from typer import Option

from edad.cli.language.call import Call
from edad.cli.language.output import Columns, Output
from edad.cli.language.registry import command
from edad.ledger.messages import Message


@command("desktop open", shell_only=True)
def open_home(call: Call) -> Output:
    import webbrowser

    from edad.cli.desktop.running import run_once

    def show(link: str) -> None:
        told = Output({"link": link}, [Message("desktop.opened", link=link)])
        call.context.announce(told, call.language, call.json)
        webbrowser.open(link)

    run_once(call.language, show)
    # The link was the output, and it was printed when the page was ready.
    raise SystemExit(0)


@command("desktop stop", shell_only=True)
def stop(call: Call) -> Output:
    from edad.cli.desktop.running import stop_and_wait

    stopped = stop_and_wait()
    said = Message("desktop.stopped" if stopped else "desktop.not-running")
    return Output({"stopped": stopped}, [said])


@command("desktop icon", shell_only=True)
def icon(call: Call, remove: Annotated[bool, Option("--remove")] = False) -> Output:
    from edad.cli.desktop.icons import add_icons, remove_icons

    files = [str(file) for file in (remove_icons() if remove else add_icons())]
    said = Message("desktop.icons-removed" if remove else "desktop.icons-added")
    return Output({"files": files}, [said, Columns([[file] for file in files])])
