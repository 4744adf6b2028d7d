"""What the models make of strokes that are no plain number, on freshly drawn paper."""

import numpy as np
import pytest

from pipeline.check import reading_of_picture
from pipeline.intake.files import File
from training import changes
from training.paper import Paper, Text
from training.pen import Writer
from training.ruling import Grid, rule
from training.sheets import FilledPage, photograph

HEIGHT = 28


def ruled(widths, rows, seed=0, head=46):
    rng = np.random.default_rng(seed)
    paper = Paper(rng, 900, 1200, Writer(rng))
    grid = Grid(80 + np.cumsum([0.0, *widths]), 90 + np.cumsum([0.0, head, *[46] * rows]))
    rule(paper, "printed", grid, True)
    return paper, grid


def read(paper):
    jpeg = photograph(paper.picture(colour=False), paper.rng, 1400)
    return reading_of_picture(File("list.jpg", jpeg), 0, None)


def numbers(reading):
    rows = [[cell.text for cell in row if cell.text] for table in reading.tables for row in table]
    return [row for row in rows if row]


def fill(paper, grid, rows):
    for row, texts in enumerate(rows, 1):
        for column, text in enumerate(texts):
            if text == "x":
                paper.put_symbol(grid.cell(row, column), HEIGHT)
            else:
                paper.put(Text(text), grid.cell(row, column), HEIGHT)


@pytest.mark.parametrize("seed", range(3))
def test_a_list_with_narrow_columns_ticks_sideways_headings_and_unused_lines(seed):
    widths = [56, 56, 44, 44, 44, 44, 56, 56, 90, 90]
    paper, grid = ruled(widths, 20, seed, head=150)
    for column, heading in enumerate(["Nr", "Wert", "Mit", "Ohne", "Hand", "Offen", "Plus", "Minus", "Summe", "Rest"]):
        paper.put_sideways(Text(heading, printed=True), grid.cell(0, column), 18)
    rows = [
        [
            str(n),
            str(20 + n),
            str(n % 3 + 2),
            "x" * (n % 2),
            "x" * (n % 3 == 0),
            "x",
            *(["48", ""][:: n % 2 * 2 - 1]),
            "236",
            "54",
        ]
        for n in range(1, 14)
    ]
    fill(paper, grid, rows)
    paper.cross_out((grid.xs[0], grid.ys[14], grid.xs[-1], grid.ys[-1]), HEIGHT)
    reading = read(paper)
    found = numbers(reading)
    assert found[-len(rows) :] == [[text for text in row if text not in ("", "x")] for row in rows]
    assert sum(map(len, found[: -len(rows)])) <= 2  # a letter on its side can look just like a digit
    columns = {column for table in reading.tables for row in table for column, c in enumerate(row) if c.text == "48"}
    assert len(columns) == 2


def test_five_digits_and_a_short_word():
    rows = [["-12480", "nat", "30520"], ["8460", "162", "-25760"]] * 4
    paper, grid = ruled([230] * 3, len(rows))
    fill(paper, grid, rows)
    assert numbers(read(paper)) == [[text for text in row if text != "nat"] for row in rows]


@pytest.mark.parametrize("seed", range(3))
def test_overwriting_and_a_second_number_are_seen(seed):
    paper, grid = ruled([220] * 3, 12, seed)
    fill(paper, grid, [["36", "52", "24"]] * 12)
    page = FilledPage(paper, [paper.written], paper.written[0], HEIGHT)
    for entry in paper.written[1:18:3]:
        changes.write_over(page, entry, "87")
    changes.write_near(page, paper.written[24], "19", "beside")
    cells = [cell for row in read(paper).tables[0] for cell in row]
    assert sum(cell.overwritten > 0.5 for cell in cells[1:18:3]) >= 4
    assert sum(cell.overwritten > 0.5 for cell in cells[2::3]) <= 1
    assert "19" in [part.text for part in cells[24].parts] or cells[24].text.endswith("19")


def test_a_number_beside_a_dash_is_what_the_cell_says():
    paper, grid = ruled([220] * 3, 12)
    fill(paper, grid, [["36", "", "24"]] * 12)
    for row in range(1, 13):
        paper.put(Text("-"), grid.cell(row, 1), HEIGHT, 0.1)
    paper.put(Text("53"), grid.cell(6, 1), HEIGHT, 0.9)
    cells = [row[1] for row in read(paper).tables[0]]
    assert [cell.text.lstrip("-") for cell in cells] == [""] * 5 + ["53"] + [""] * 6
    assert cells[5].likelihood(None) < np.log(0.1)
