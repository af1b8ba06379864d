"""Commands that start sooner.

typer checks every option with pydantic, given or not, and importing pydantic takes longer than
importing typer and answering from a tree together. Defaults, text and listed choices need no check.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

from typer.core import TyperArgument, TyperCommand, TyperGroup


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
    if kind is None or parameter.required:
        return check(context, value)
    is_default = context.get_parameter_source(parameter.name).name == "DEFAULT"
    if not (is_default or kind.annotation in (str, list[str]) or value in (kind.choices or ())):
        return check(context, value)
    return parameter.callback(context, parameter, value) if parameter.callback else value
