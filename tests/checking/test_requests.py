import json
from datetime import date

import pytest

from news_assets.claim_files import read_rows
from news_resources.checks import CheckRequest


def read(written, edition, tmp_path):
    (file := tmp_path / "claims.jsonl").write_text(json.dumps({"claim": "Llueve.", "date": written}))
    [(_, row)] = read_rows(file, CheckRequest, edition)
    return row


@pytest.mark.parametrize(
    "written", ["2026-03-25", "2026-03-25T01:00:00Z", "25/03/2026", "03/25/2026", "25 de marzo de 2026"]
)
def test_a_date_may_be_spelt_as_people_do(written, edition, tmp_path):
    assert read(written, edition, tmp_path).date == date(2026, 3, 25)


@pytest.mark.parametrize(("written", "cause"), [("03/04/2026", "day first"), ("marzo", "not a whole date")])
def test_a_doubtful_date_is_refused_with_its_cause(written, cause, edition, tmp_path):
    assert cause in str(read(written, edition, tmp_path))
