"""Help, and mistakes in a command line, in the reader's language. typer's own words are in English alone."""

from __future__ import annotations

import re
from functools import partial
from typing import Any

import typer

from tada.ui.cli import output
from tada.ui.locale import _

_WIDEST = 100


def with_our_help(app: typer.Typer) -> Any:
    def adopt(command: Any) -> Any:
        command.get_help = partial(_help, command)
        for inner in getattr(command, "commands", {}).values():
            adopt(inner)
        return command

    return adopt(typer.main.get_command(app))


def _usage(context: Any) -> str:
    pieces = " ".join(context.command.collect_usage_pieces(context))
    pieces = pieces.replace("OPTIONS", _("OPTIONS")).replace("COMMAND [ARGS]", _("COMMAND [ARGS]"))
    return _("Usage: {command}", command=f"{context.command_path} {pieces}")


def _help(command: Any, context: Any) -> str:
    """rich sets it, since it knows that Hangul is twice as wide."""
    from rich.padding import Padding
    from rich.table import Table

    sections: dict[str, list[tuple[str, str]]] = {_("Arguments"): [], _("Options"): []}
    for parameter in command.get_params(context):
        if record := parameter.get_help_record(context):
            words = _("Show this message and exit.") if "--help" in parameter.opts else record[1]
            words = re.sub(r"\[required\]$", f"[{_('required')}]", words.replace("[default: ", f"[{_('default')}: "))
            sections[_("Options") if parameter.param_type_name == "option" else _("Arguments")].append(
                (record[0], words)
            )
    sections[_("Commands")] = [(name, inner.help or "") for name, inner in getattr(command, "commands", {}).items()]

    console = output.console()
    console.width = min(console.width, _WIDEST)
    with console.capture() as page:
        console.print(_usage(context))
        console.print(Padding(command.help or "", (1, 0, 0, 2)))
        for heading, rows in sections.items():
            if rows:
                table = Table.grid(padding=(0, 2))
                table.add_column(no_wrap=True)
                table.add_column(overflow="fold")
                for row in rows:
                    table.add_row(*row)
                console.print(f"\n{heading}:", Padding(table, (0, 0, 0, 2)))
        if command.epilog:
            console.print(Padding(command.epilog, (1, 0, 0, 2)))
    return "\n".join(line.rstrip() for line in page.get().splitlines())


def explain(mistake: Any) -> str:
    """What to show for an error of typer's. A group that was given no command has only its help to show."""
    context = getattr(mistake, "ctx", None)
    message = mistake.format_message()
    if context is None:
        return _("Error: {message}", message=_translated(message))
    if message.startswith(_usage(context)):
        return str(message)
    hint = _("Try '{command} -h' for help.", command=context.command_path)
    return f"{_usage(context)}\n{hint}\n\n{_('Error: {message}', message=_translated(message))}"


def _translated(message: str) -> str:
    if found := re.fullmatch(r"Missing (?:argument|option) (.*)\.", message):
        return _("{name} is missing.", name=found[1])
    if found := re.fullmatch(r"No such command (.*?)\.(?: Did you mean (.*)\?)?", message):
        return _("There is no command {name}.", name=found[1]) + _suggested(found[2])
    if found := re.fullmatch(r"No such option: (.*?)(?: \(Possible options: (.*)\))?", message):
        return _("There is no option {name}.", name=found[1]) + _suggested(found[2])
    if found := re.fullmatch(r"Option (.*) requires an argument\.", message):
        return _("{name} needs a value.", name=found[1])
    if found := re.fullmatch(r"Option (.*) does not take a value\.", message):
        return _("{name} takes no value.", name=found[1])
    if found := re.fullmatch(r"Got unexpected extra argument\S* \((.*)\)", message):
        return _("This is more than the command takes: {words}", words=found[1])
    if found := re.match(r"Invalid value for (.*?): .*valid (int|float|number)", message):
        whole = found[2] == "int"
        return _("{name} needs a whole number.", name=found[1]) if whole else _("{name} needs a number.", name=found[1])
    return _("A command is missing.") if message == "Missing command." else message


def _suggested(names: str | None) -> str:
    return " " + _("Did you mean {names}?", names=names) if names else ""
