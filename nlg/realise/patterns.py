"""Filling the grammars' Jinja2 patterns. Record text is only ever a value, never a pattern."""

import os
from collections.abc import Mapping
from functools import cache
from typing import TYPE_CHECKING

from grammars.cache import remembered
from grammars.rules import Entry
from nlg.realise.english import count, listed

if TYPE_CHECKING:
    from jinja2 import Environment, Template


def fill(pattern: str, values: Mapping[str, object], entry: Entry) -> str:
    if "{" not in pattern:
        return pattern
    if pattern[3:-3] in values:  # a lone "{{ variable }}" is not worth compiling
        return str(values[pattern[3:-3]])
    try:
        template = _compiled(pattern)
        # A shared context spares copying the globals on each call, which is most of the cost of a short pattern.
        context = template.new_context({**_FUNCTIONS, **values}, shared=True)
        return " ".join("".join(template.root_render_func(context)).split())
    except Exception as error:
        raise entry.fault(f"the pattern cannot be filled ({type(error).__name__}); check its syntax") from error


def lead(words: str, value: str) -> str:
    """The value with the words that introduce it, or nothing if it is empty."""
    return f"{words} {value}" if value else ""


def brackets(*items: object) -> str:
    inside = ", ".join(dict.fromkeys(str(item) for item in items if item))
    return f"({inside})" if inside else ""


_FUNCTIONS = {"lead": lead, "brackets": brackets, "count": count, "listed": listed}


@cache
def _compiled(pattern: str) -> "Template":
    from jinja2 import __file__ as jinja

    environment = _environment()
    code = remembered(f"{jinja} {os.path.getmtime(jinja)} {pattern}".encode(), lambda: environment.compile(pattern))
    return environment.template_class.from_code(environment, code, environment.make_globals(None))


@cache
def _environment() -> "Environment":
    from jinja2.sandbox import ImmutableSandboxedEnvironment

    return ImmutableSandboxedEnvironment(optimized=False)
