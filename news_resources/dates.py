"""Reads a moment as people and programs write it, and gives nothing rather than a guess."""

import re
import tomllib
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo
from email.utils import parsedate_to_datetime
from functools import lru_cache
from pathlib import Path
from zoneinfo import ZoneInfo, available_timezones

from audit_graph.text.language import language_codes
from news_resources.editions.edition import Edition

_WORDS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
_LONGEST = 120

_ISO = re.compile(r"\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d|$)|(?:19|20)\d{6}(?:T\d{4}|$)")
_FEED = re.compile(
    r"\w{3}, \d\d (?:Jan|Feb|Ma[ry]|Apr|Ju[nl]|Aug|Sep|Oct|Nov|Dec) \d{4} [\d:]{8} (?:GMT|[+-]\d{4})"
)
_EPOCH = re.compile(r"(1\d{9})(?:\d{3}){0,3}(?:\.\d+)?")
_COMPACT = re.compile(r"((?:19|20)\d{6})(\d{4}|\d{6})")
_NUMERIC_DAY = re.compile(r"(?<![\d:])(\d{4}|\d\d?) ?([-/.]) ?(\d\d?) ?\2 ?(\d{4}|\d\d?)(?![\d:])")
_WORDED_DAY = re.compile(r"([^\W\d]+\W*)?(\d.*\d[^\W\d]?)")
_ORDINAL = re.compile(rf"(?<=\d)\.?(?:{'|'.join(_WORDS['ordinals'])})(?!\w)", re.IGNORECASE)
_HALF = "|".join([r"[ap]\.? ?m\b\.?", *_WORDS["morning"], *_WORDS["afternoon"], *_WORDS["night"]])
_CLOCK = re.compile(
    rf"""(?<![\d:])(?:(?<=\d)T)?(?P<hour>\d\d?)
    (?:(?:[:h]|\.(?=\d\d(?![\d.])))(?P<minute>\d\d)(?::(?P<second>\d\d)(?:[.,]\d+)?)?|(?=\ ?(?:HALF)))
    (?:\ ?(?P<half>HALF)|\ ?(?:{"|".join(_WORDS["hours"])})\b\.?)?
    (?:\ ?\(?(?:GMT|UTC)?\ ?(?P<offset>[+-]\d\d?(?::?\d\d)?)(?![\d/]|[-.]\d)
      |,?\ ?\(?(?P<zone>(?-i:[A-Z][a-z]+(?:/[A-Z][\w-]+)+|[A-Z]{{2,5}}|Z)|utc|gmt)\b)?""".replace(
        "HALF", _HALF.replace(" ", r"\ ")
    ),
    re.VERBOSE | re.IGNORECASE,
)


def parse_moment(text: str, edition: Edition, language: str | None = None) -> datetime | None:
    """The moment in its own offset, or else the edition's zone. None unless day, month and year are given."""
    text = " ".join(text.replace("−", "-").split())
    try:
        moment = _by_program(text) or _by_person(text, edition, language)
        if moment and not moment.tzinfo:
            moment = moment.replace(tzinfo=edition.time_zone)
    except ValueError:  # no such day, hour or offset
        return None
    return moment if moment and 1000 < moment.year < 9000 else None


def is_in_future(moment: datetime, now: datetime | None = None) -> bool:
    """A wrong zone or a paper dated tomorrow puts a time a little ahead. More than a day is a mistake."""
    return moment > (now or datetime.now(UTC)) + timedelta(days=1)


def fitting_orders(text: str) -> set[str]:
    """Of "DMY" and "MDY", those in which a date such as 03/10/2017 can be read. Neither, for other kinds."""
    written = None if _ISO.match(text) else _NUMERIC_DAY.search(text)
    if not written or len(written[1]) == 4 or int(written[1]) == int(written[3]):
        return set()
    return {order for order, month in (("DMY", written[3]), ("MDY", written[1])) if 1 <= int(month) <= 12}


def _by_program(text: str) -> datetime | None:
    if _ISO.match(text):
        try:
            return datetime.fromisoformat(text)
        except ValueError:
            return None
    if _FEED.fullmatch(text):  # which spares a crawl the loading of dateparser
        return parsedate_to_datetime(text.replace("-0000", "GMT"))
    if epoch := _EPOCH.fullmatch(text):
        return datetime.fromtimestamp(int(epoch[1]), UTC)
    if compact := _COMPACT.fullmatch(text):
        return datetime.fromisoformat("T".join(compact.groups()))
    return None


def _by_person(text: str, edition: Edition, language: str | None) -> datetime | None:
    if len(text) > _LONGEST:
        return None
    numeric = _NUMERIC_DAY.search(text)
    rest = text.replace(numeric[0], " | ", 1) if numeric else text
    clock = _CLOCK.search(rest)
    if clock:
        # Capitals after the clock that are no zone stay: they may be the month.
        is_zone = not clock["zone"] or _zone(clock, edition.time_zone, edition.first_day.year)
        rest = f"{rest[: clock.start()]} {rest[clock.end() if is_zone else clock.start('zone') :]}"
    if numeric:
        # Digits left over are a time that was not understood, or a second date.
        day = None if re.search(r"\d", rest) else _numeric_day(numeric, edition.date_order)
    else:
        day = _worded_day(_ORDINAL.sub("", rest), language or edition.language)
    if not day:
        return None
    if not clock:
        return datetime.combine(day, time())
    return datetime.combine(day, _time(clock), _zone(clock, edition.time_zone, day.year))


def _numeric_day(written: re.Match[str], order: str) -> date | None:
    numbers = written.group(1, 3, 4)
    parts = dict(zip("YMD" if len(numbers[0]) == 4 else order, numbers, strict=True))
    if len(parts["Y"]) == 1:
        return None
    year = int(parts["Y"])
    century = 0 if year > 99 else 2000 if year < 69 else 1900
    return date(century + year, int(parts["M"]), int(parts["D"]))


@lru_cache(16384)
def _worded_day(text: str, language: str) -> date | None:
    found = _WORDED_DAY.search(text)
    if not found or len(re.findall(r"\d+", text)) not in (2, 3):
        return None
    from dateparser.data.languages_info import language_order
    from dateparser.date import DateDataParser

    wanted = dict.fromkeys([language[:2].lower(), *language_codes()])
    # "3 March 17" is not the 17th, whatever order the edition gives to numbers.
    order = "YMD" if re.match(r"\d{4}", found[2]) else "DMY"
    settings = {"STRICT_PARSING": True, "PARSERS": ["absolute-time"], "DATE_ORDER": order}
    for languages in ([code for code in wanted if code in language_order], None):
        # The word in front is tried last: it may be a month, but also a weekday that looks like one.
        for words in dict.fromkeys([found[2], found[0]]):
            if moment := DateDataParser(languages, settings=settings).get_date_data(words).date_obj:
                return moment.date()
    return None


def _time(clock: re.Match[str]) -> time:
    hour, half = int(clock["hour"]), (clock["half"] or "").lower()
    if half and hour <= 12:
        late = (
            half.startswith("p") or half in _WORDS["afternoon"] or (half in _WORDS["night"] and 5 < hour < 12)
        )
        hour = hour % 12 + 12 * late
    return time(hour, int(clock["minute"] or 0), int(clock["second"] or 0))


def _zone(clock: re.Match[str], home: ZoneInfo, year: int) -> tzinfo | None:
    if offset := clock["offset"]:
        digits = offset[1:].replace(":", "")
        hours, minutes = (digits[:-2], digits[-2:]) if len(digits) > 2 else (digits, "0")
        return timezone(int(f"{offset[0]}1") * timedelta(hours=int(hours), minutes=int(minutes)))
    return _named_zone(clock["zone"], home, year) if clock["zone"] else None


@lru_cache(256)
def _named_zone(name: str, home: ZoneInfo, year: int) -> tzinfo | None:
    """Abbreviations are shared between countries, so the edition's own meaning comes first."""
    if "/" in name:
        return ZoneInfo(name) if name in available_timezones() else None
    for season in (datetime(year, month, 1, tzinfo=home) for month in (1, 7)):
        if season.tzname() == name:
            return timezone(season.utcoffset() or timedelta())
    if name in _WORDS["zones"]:
        return ZoneInfo(_WORDS["zones"][name])
    from dateparser.timezone_parser import pop_tz_offset_from_string

    zone = pop_tz_offset_from_string(f"0:00 {name}")[1]
    return timezone(zone.utcoffset(None)) if zone else None
