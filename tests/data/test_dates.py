from datetime import date

import pytest

from plsa_cli.data.dates import Date, read_dates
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
    ],
)
def test_a_day_as_people_write_it(cell):
    assert read(cell) == {cell: Date(date(2025, 3, 14))}


@pytest.mark.parametrize(
    ("cell", "month", "precision"),
    [
        *((cell, 4, "month") for cell in ("2025-04", "4/2025", "April 2025", "202504")),
        *((cell, 4, "quarter") for cell in ("2025Q2", "Q2 2025")),
        *((cell, 1, "year") for cell in ("2025", "2025.0")),
    ],
)
def test_a_longer_period(cell, month, precision):
    assert read(cell) == {cell: Date(date(2025, month, 1), precision)}


def test_what_is_missing_is_not_made_up():
    assert read("March", "14 March", "Mar-25", "12", "10:30", "n/a", "2025-13-01", "31/02/2025", "week 2025") == {}


def test_one_date_settles_the_order_of_all():
    assert read("01/02/2025", "13/02/2025")["01/02/2025"].day == date(2025, 2, 1)
    assert read("01/02/2025", "02/13/2025")["01/02/2025"].day == date(2025, 1, 2)


@pytest.mark.parametrize("cells", [["01.02.2025"], ["13/02/2025", "02/13/2025"], ["25-03-14", "25-04-02"]])
def test_an_unsettled_order_is_refused(cells):
    with pytest.raises(PlsaError, match=r"ambiguous.*day_first=True"):
        read(*cells)
