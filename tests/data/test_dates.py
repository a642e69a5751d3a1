from datetime import date

import pytest

from plsa_cli.data.dates import Date, holds_dates, read_dates
from plsa_cli.runtime.errors import PlsaError


def read(*cells):
    return read_dates(cells, None, True, "here")


@pytest.mark.parametrize(
    "cell",
    [
        *("2025-03-14", "2025/3/14", "2025.03.14", "20250314", "2025年3月14日(金)", "２０２５－０３－１４"),
        *("2025-03-14T23:59:59-08:00", "2025-03-14 00:00:00", "20250314T101500Z", "2025. 3. 14."),
        *("14/03/2025", "3/14/25 9:05 PM", "14.3.2025", "Fri 14/03/2025", "14-Mar-25", "14MAR2025"),
        *("March 14th, 2025", "Mar. 14, 2025 at 3pm", "Fri, 14 Mar 2025 23:00:00 -0800 (PST)"),
        *("Fri Mar 14 10:00:00 +0000 2025", "14. März 2025", "vendredi 14 mars 2025", "14 de marzo de 2025"),
        *("14 марта 2025 г.", "45730", "1741950000", "1741950000000"),
        *("14-03-2025 11.35", "14.3.2025 klo 9.05", "2025-03-14 11.35.20", "14/03/25 11.35", "14/03/2025 11h35"),
    ],
)
def test_a_day_as_people_write_it(cell):
    assert read(cell) == {cell: Date(date(2025, 3, 14))}


@pytest.mark.parametrize(
    ("cell", "month", "precision"),
    [
        *((cell, 4, "month") for cell in ("2025-04", "4/2025", "April 2025", "202504", "Apr-25", "avr.-25", "Apr '25")),
        *((cell, 4, "quarter") for cell in ("2025Q2", "Q2 2025")),
        *((cell, 1, "year") for cell in ("2025", "2025.0")),
    ],
)
def test_a_longer_period(cell, month, precision):
    assert read(cell) == {cell: Date(date(2025, month, 1), precision)}


def test_what_is_missing_is_not_made_up():
    assert read("March", "14 March", "Mar 25", "12", "10:30", "n/a", "2025-13-01", "31/02/2025", "week 2025") == {}


def test_one_date_settles_the_order_of_all():
    assert read("01/02/2025", "13/02/2025")["01/02/2025"].day == date(2025, 2, 1)
    assert read("01/02/2025", "02/13/2025")["01/02/2025"].day == date(2025, 1, 2)


@pytest.mark.parametrize("cells", [["01.02.2025"], ["13/02/2025", "02/13/2025"], ["25-03-14", "25-04-02"]])
def test_an_unsettled_order_is_refused(cells):
    with pytest.raises(PlsaError, match=r"ambiguous.*day_first=True"):
        read(*cells)


@pytest.mark.parametrize("cell", ["14-Mar-75", "14/03/75", "March 14, 75"])
def test_a_short_year_is_not_in_the_far_future(cell):
    assert read(cell)[cell].day == date(1975, 3, 14)


@pytest.mark.parametrize(
    ("column", "cells", "expected"),
    [
        ("yearly_income", ["25000", "41000", "55000"], False),
        ("salary last year", ["25000", "41000"], False),
        ("created_by", ["1741950000", "1741950001"], False),
        ("days_opened_count", ["25000", "41000"], False),
        ("party.facts.id", ["1516", "1794"], False),
        ("floor", ["1516", "1794"], False),
        ("orderId", ["1999", "2001"], False),
        ("when", ["Jan-05", "Jan-30"], False),
        ("when", ["Jan-25", "Feb-25"], True),
        ("year", ["1516", "1794", "unknown"], True),
        ("3", ["1961", "2020.0", "NA"], True),
        ("StartDate", ["45730", "45731"], True),
        ("created_utc", ["1741950000"], True),
    ],
)
def test_numbers_are_dates_only_with_a_reason(column, cells, expected):
    assert holds_dates(column, cells) is expected
