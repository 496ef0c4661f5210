from typing import Annotated

from typer import Argument, Option

from edad.cli.language.call import Call
from edad.cli.language.output import Output, Verbatim
from edad.cli.language.parsing import CAMPAIGN_FLAGS
from edad.cli.language.registry import command
from edad.cli.language.words import split_begun
from edad.ledger.core.names import pick

# Each hands the line so far to `edad completion SHELL --line`, and offers what that prints.
_SCRIPTS = {
    "bash": """_edad() {
    local word
    COMPREPLY=()
    while IFS= read -r word; do
        if [[ "$word" == *= ]]; then compopt -o nospace; else word="${word##*[=:]}"; fi
        printf -v word %q "$word"
        COMPREPLY+=("${word//\\\\,/,}")
    done < <(edad completion bash --line="${COMP_LINE:0:COMP_POINT}" 2>/dev/null)
}
complete -o default -F _edad edad""",
    "zsh": """_edad() {
    local -a offers=(${(f)"$(edad completion zsh --line="$LBUFFER" 2>/dev/null)"})
    (( $#offers )) && compadd -U -- $offers || _files
}
(( $+functions[compdef] )) || { autoload -Uz compinit && compinit }
compdef _edad edad""",
    "fish": """complete -c edad -a '(edad completion fish --line=(commandline -cp) 2>/dev/null)'""",
    "powershell": """Register-ArgumentCompleter -Native -CommandName edad -ScriptBlock {
    param($word, $command, $cursor)
    $line = $command.ToString() + $(if ($word) { '' } else { ' ' })
    edad completion powershell "--line=$line" | ForEach-Object {
        if ($_ -match '[\\s'',]') { '"' + $_ + '"' } else { $_ }
    }
}""",
}


@command("completion", shell_only=True)
def completion(
    call: Call,
    shell: Annotated[str, Argument(metavar="|".join(_SCRIPTS))],
    line: Annotated[str | None, Option("--line", metavar="TEXT")] = None,
) -> Output:
    script = pick("value", shell, _SCRIPTS.items(), known=_SCRIPTS)
    if line is None:
        return Output({"script": script}, map(Verbatim, script.splitlines()))
    from edad.cli.terminal.completion import completions

    before, begun, _ = split_begun(line)
    # The shell's line starts with the program, under whatever name it was called.
    before = before[1:] if before and before[0].lower().endswith(("edad", "edad.exe")) else before
    if before and before[0] in CAMPAIGN_FLAGS:
        call.context.location, before = "".join(before[1:2]), before[2:]
    offered = completions(call.context, before, begun) if call.context.location != "" else []
    return Output({"completions": offered}, offered)
