"""Help, and mistakes in a command line, in the reader's language. typer's own words are in English alone."""

from __future__ import annotations

import difflib
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import typer

from tada.ui.cli import output
from tada.ui.locale import _

_WIDEST = 100


class UsageMistake(Exception):
    """A command line that cannot be run. `str()` gives all that is to be shown."""

    def __init__(self, context: Any, message: str) -> None:
        hint = _("Try '{command} -h' for help.", command=context.command_path)
        super().__init__(f"{_usage(context)}\n{hint}\n\n{_('Error: {message}', message=message)}")


def with_our_words(app: typer.Typer) -> Any:
    """The app's command. Its mistakes are told by their type and their parts, and never by typer's wording."""

    def adopt(command: Any) -> Any:
        command.get_help = partial(_help, command)
        command.options_metavar = f"[{_('OPTIONS')}]"
        command.parse_args = partial(_parse_args, command.parse_args)
        if hasattr(command, "commands"):
            command.subcommand_metavar = _("COMMAND [ARGS]") + "..."
            command.resolve_command = partial(_resolve_command, command.resolve_command)
            for inner in command.commands.values():
                adopt(inner)
        return command

    return adopt(typer.main.get_command(app))


def _usage(context: Any) -> str:
    pieces = " ".join(context.command.collect_usage_pieces(context))
    return _("Usage: {command}", command=f"{context.command_path} {pieces}")


def _described(parameter: Any) -> str:
    if "--help" in parameter.opts:
        return _("Show this message and exit.")
    words = parameter.help or ""
    if parameter.required:
        return f"{words}  [{_('required')}]"
    if parameter.show_default and parameter.default is not None and parameter.default is not False:
        return f"{words}  [{_('default')}: {parameter.default}]"
    return str(words)


def _help(command: Any, context: Any) -> str:
    """rich sets it, since it knows that Hangul is twice as wide."""
    from rich.padding import Padding
    from rich.table import Table

    sections: dict[str, list[tuple[str, str]]] = {_("Arguments"): [], _("Options"): []}
    for parameter in command.get_params(context):
        if record := parameter.get_help_record(context):
            heading = _("Options") if parameter.param_type_name == "option" else _("Arguments")
            sections[heading].append((record[0], _described(parameter)))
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


def _parse_args(parse: Callable[[Any, list[str]], list[str]], context: Any, words: list[str]) -> list[str]:
    is_group = hasattr(context.command, "commands")
    if not words and context.command.no_args_is_help:
        return parse(context, words)  # which fails with the help as its message
    context.allow_extra_args = True
    try:
        extra = parse(context, words)
    except typer.TyperException as mistake:
        raise UsageMistake(context, _explained(mistake, context)) from None
    if extra and not is_group:
        raise UsageMistake(context, _("This is more than the command takes: {words}", words=" ".join(extra)))
    return extra


def _resolve_command(resolve: Callable[[Any, list[str]], Any], context: Any, words: list[str]) -> Any:
    names = list(context.command.commands)
    if words[0] not in names:
        suggestions = [repr(name) for name in difflib.get_close_matches(words[0], names)]
        raise UsageMistake(context, _("There is no command {name}.", name=repr(words[0])) + _suggested(suggestions))
    return resolve(context, words)


def _explained(mistake: Any, context: Any) -> str:
    """typer does not export most of its errors' classes, so they are known by what they carry."""
    from pydantic import ValidationError

    if parameter := getattr(mistake, "param", None):
        name = repr(parameter.opts[0] if parameter.param_type_name == "option" else parameter.metavar or parameter.name)
        if hasattr(mistake, "param_type"):
            return _("{name} is missing.", name=name)
        cause = mistake.__cause__
        problem = cause.errors()[0]["type"] if isinstance(cause, ValidationError) else ""
        if problem.startswith("int_"):
            return _("{name} needs a whole number.", name=name)
        if problem.startswith("float_"):
            return _("{name} needs a number.", name=name)
        return _("{name} cannot have this value ({reason}).", name=name, reason=mistake.message)
    if option := getattr(mistake, "option_name", None):
        known = [parameter for parameter in context.command.get_params(context) if option in parameter.opts]
        if not known:
            return _("There is no option {name}.", name=option) + _suggested(getattr(mistake, "possibilities", None))
        if known[0].is_flag:
            return _("{name} takes no value.", name=repr(option))
        return _("{name} needs a value.", name=repr(option))
    return _("The command line cannot be read ({reason}).", reason=mistake.format_message())


def explain(mistake: Any) -> str:
    """What to show for an error that typer raises after parsing, which is that a group was given no command."""
    context = getattr(mistake, "ctx", None)
    if context is not None and hasattr(context.command, "commands"):
        return str(context.get_help())
    return _("The command line cannot be read ({reason}).", reason=mistake.format_message())


def _suggested(names: Sequence[str] | None) -> str:
    return " " + _("Did you mean {names}?", names=sorted(names)) if names else ""
