"""Jinja, set up with the edition's wording. Everything it writes is escaped."""

from datetime import date, datetime
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from news_resources.editions.edition import Edition
from news_resources.urls import is_web_url


def templates_for(edition: Edition, wording: dict[str, Any]) -> Environment:
    def say(key: str, **values: object) -> str:
        """A phrase by its dotted key. One with a singular and a plural takes `n`."""
        section, name = key.split(".")
        phrase = wording[section][name]
        return str(phrase if isinstance(phrase, str) else phrase[values["n"] != 1]).format(**values)

    def day(value: date, style: str = "day") -> str:
        names = wording["dates"]
        month, weekday = names["months"][value.month - 1], names["weekdays"][value.weekday()]
        return say(f"dates.{style}", day=value.day, month=month, year=value.year, weekday=weekday)

    def moment(value: datetime) -> str:
        local = value.astimezone(edition.time_zone)
        return say("dates.moment", day=day(local.date()), time=f"{local:%H:%M}")

    templates = Environment(
        loader=PackageLoader("api.pages"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    templates.globals.update(say=say, edition=edition)
    templates.filters.update(day=day, moment=moment, percent=lambda share: round(100 * share))
    templates.tests["web_address"] = is_web_url
    return templates
