"""Commands that start sooner.

typer checks every option with pydantic, given or not, and importing pydantic takes longer than
importing typer and answering from a tree together. Defaults, text and listed choices need no check,
and a plain number or path needs little.
"""

import os
import re
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from typer.core import TyperArgument, TyperCommand, TyperGroup

_PLAIN_NUMBERS = {int: re.compile("[0-9]{1,18}"), float: re.compile(r"[0-9]{1,9}(\.[0-9]+)?")}


class QuickCommand(TyperCommand):
    """Leaves to typer only the values that it has to convert or refuse."""

    def get_params(self, ctx: Any) -> list[Any]:
        return _quickened(super().get_params(ctx))

    def format_options(self, ctx: Any, formatter: Any) -> None:
        """Keep Python's types, such as <list[str]>, out of the help."""
        arguments: list[Any] = [each for each in self.params if isinstance(each, TyperArgument)]
        for argument in arguments:
            argument.display_type_rich = lambda ctx: None
        super().format_options(ctx, formatter)


class QuickGroup(TyperGroup):
    """The same for a group's own options."""

    def get_params(self, ctx: Any) -> list[Any]:
        return _quickened(super().get_params(ctx))


def _quickened(parameters: list[Any]) -> list[Any]:
    for parameter in parameters:
        if not isinstance(parameter.process_value, partial):
            parameter.process_value = partial(_process, parameter, parameter.process_value)
    return parameters


def _process(parameter: Any, check: Callable[[Any, Any], Any], context: Any, value: Any) -> Any:
    kind = getattr(parameter, "type_descriptor", None)
    if kind is None or (parameter.required and parameter.value_is_missing(value)):
        return check(context, value)
    if context.get_parameter_source(parameter.name).name != "DEFAULT":
        if (converted := _converted(kind, value)) is None:
            return check(context, value)
        value = converted
    return parameter.callback(context, parameter, value) if parameter.callback else value


def _converted(kind: Any, value: Any) -> Any:
    """What typer would make of a value that it plainly accepts, or None."""
    wanted, limits = kind.annotation, kind.parameter_info
    if wanted in (str, list[str]) or value in (kind.choices or ()):
        return value
    if wanted is Path:
        return Path(value) if os.access(value, os.R_OK) or not os.path.lexists(value) else None
    if wanted in _PLAIN_NUMBERS and _PLAIN_NUMBERS[wanted].fullmatch(value):
        number = wanted(value)
        is_low = limits.min is not None and number < limits.min
        return None if is_low or (limits.max is not None and number > limits.max) else number
    return None
