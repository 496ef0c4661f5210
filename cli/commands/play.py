from edad.cli.call import Call
from edad.cli.output import Output
from edad.cli.registry import command


@command("play", shell_only=True)
def start(call: Call) -> Output:
    from edad.cli.prompt import play

    play(call.desk)
    return Output({})
