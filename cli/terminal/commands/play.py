from edad.cli.language.call import Call
from edad.cli.language.output import Output
from edad.cli.language.registry import command


@command("play", shell_only=True)
def start(call: Call) -> Output:
    from edad.cli.terminal.prompt import play

    play(call.context)
    return Output({})
