"""The lesson's numbers, read from the rendered page. The expected values agree with scikit-learn 1.9."""

import re

import pytest
from playwright.sync_api import expect

KS = ["1", "3", "5", "9", "15", "25", "51", "101"]
SORTS_FIRST = ["0.939", "0.968", "0.965", "0.959", "0.968", "0.959", "0.959", "0.936"]
NEAREST = ["0.939", "0.965", "0.965", "0.962", "0.968", "0.959", "0.959", "0.936"]
WITHOUT_THE_TEST_SET = ["0.957", "0.969", "0.973", "0.969", "0.965", "0.961", "0.941", "0.895"]
CONFUSION = ["Adelie 37 1 0", "Chinstrap 1 15 1", "Gentoo 0 2 29"]
MADE_UP = [
    "moons 0.800 0.893 at 6 0.800 0.895",
    "chequers 0.808 0.872 at 19 0.250 0.881",
    "rare 0.953 0.965 at 5 0.950 0.965",
]
FIVE = {
    "raw": [
        "Adelie 37.7 16.0 2.02",
        "Adelie 38.1 16.5 2.50",
        "Adelie 37.0 16.5 2.69",
        "Adelie 36.2 16.1 2.77",
        "Adelie 37.3 16.8 2.89",
    ],
    "standardised": [
        "Gentoo 40.9 13.7 0.55",
        "Gentoo 41.7 14.7 0.77",
        "Gentoo 42.0 13.5 0.78",
        "Gentoo 42.6 13.7 0.86",
        "Gentoo 42.7 13.7 0.88",
    ],
}
FIGURES = {
    "prediction": "Chinstrap",
    "accuracy-raw": "0.962",
    "accuracy-standardised": "0.965",
    "raw-wins": "43 times (21.5%)",
    "lopsided-raw": "0.790",
    "lopsided-standardised": "0.930",
    "accuracy-manhattan": "0.968",
    "accuracy-weighted": "0.965",
    "training-k1": "1.000",
    "regression-here": "3915 g",
    "regression-standardised": "4480 g",
    "regression-raw": "3370 g",
    "regression-one": "4008 g",
    "testing-validated": "0.973",
    "testing-accuracy": "0.942",
    "testing-baseline": "0.442",
    "testing-lucky": "0.965",
    "rare-recall": "3 of 5",
    "rare-precision": "3 of 4",
    "features-standardised": "0.985",
    "features-raw": "0.784",
}
PHRASES = [
    "sd of 5.45 mm around a mean of 43.92 mm",
    "sd of 1.97 mm around 17.15 mm",
    "a difference of 1 bird.",
    "342 birds: 151 Adelie, 68 Chinstrap, 123 Gentoo.",
    "bill length, from 32.1 to 59.6 mm; bill depth, from 13.1 to 21.5 mm.",
    "StratifiedKFold(5, shuffle=True, random_state=330)",
    "Lock away a quarter: 86 birds",
    "The query’s bill length becomes (45 − 43.92) ÷ 5.45 ≈ 0.20.",
    "on the other 256. Of the usual values (1, 3, 5, 9 …), k = 5 wins",
    "81 of 86 right",
    "k = 101 scores 0.965 on these test birds",
    "With flipper length 215 mm and body mass 5000 g, it is Gentoo, by 5 of 5 votes.",
    "With flipper length 195 mm and body mass 3700 g, it is Chinstrap, by 5 of 5 votes.",
    "The 9 birds nearest to flipper length 200.2 mm have a mean body mass of 4008 g",
    "Logistic regression: 0.956",
    "Gaussian naive Bayes: 0.933",
    "A wins, 2 votes to 1",
    "B wins, 2 votes to 1",
    "print(model.predict(query)[0]) # Chinstrap",
]


def rows(page, name):
    return [
        " ".join(re.findall(r"[\w.]+", " ".join(row.locator("th, td").all_text_contents())))
        for row in page.get_by_test_id(name).locator("tbody tr").all()
    ]


@pytest.mark.parametrize("javascript", [True, False])
@pytest.mark.quick
def test_the_text(visit, javascript):
    board = visit(java_script_enabled=javascript)
    page = board.ready().page if javascript else board.page
    assert {name: page.get_by_test_id(name).text_content() for name in FIGURES} == FIGURES
    assert rows(page, "accuracy-by-k") == [" ".join(row) for row in zip(KS, SORTS_FIRST, strict=True)]
    assert rows(page, "accuracy-by-rule") == [" ".join(row) for row in zip(KS, SORTS_FIRST, NEAREST, strict=True)]
    assert {units: rows(page, f"nearest-{units}") for units in FIVE} == FIVE
    assert rows(page, "testing-by-k") == [" ".join(row) for row in zip(KS, WITHOUT_THE_TEST_SET, strict=True)]
    assert rows(page, "testing-confusion") == CONFUSION
    assert rows(page, "made-up") == MADE_UP
    text = " ".join(page.locator("main").text_content().split())
    assert [phrase for phrase in PHRASES if phrase not in text] == []
    assert board.votes() == {"Adelie": 0, "Chinstrap": 4, "Gentoo": 1}
    assert len(rows(page, "neighbours")) == 5
    assert [path.get_attribute("d").count("M") for path in page.locator("[data-ref=plot] .points path").all()] == [
        151,
        68,
        123,
    ]
    assert page.locator("section.prose > h2").count() == 17
    assert page.locator("math").count() > 10


def test_answers_can_be_read_without_javascript(visit):
    exercise = visit(java_script_enabled=False).page.locator("[data-exercise=reversal]")
    answer = exercise.get_by_text("At (38 mm, 14 mm), raw units predict Adelie and standardised units predict Gentoo")
    expect(answer).to_be_hidden()
    exercise.locator("summary").click()
    expect(answer).to_be_visible()


@pytest.mark.quick
def test_the_board(board):
    for units, expected in FIVE.items():
        board.open(f"x=38&y=14&k=5&units={units}")
        assert rows(board.page, "neighbours") == [f"{rank} {row}" for rank, row in enumerate(expected, 1)]
    for link, mass in {"": "3915 g", "x=38&y=14": "4480 g", "x=38&y=14&units=raw": "3370 g"}.items():
        expect(board.open(f"task=regress&{link}").prediction).to_have_text(mass)
    for k, score in zip(KS, SORTS_FIRST, strict=True):
        reading = board.open(f"curve=on&k={k}").page.locator("[data-slot=curve-reading]")
        expect(reading).to_contain_text(f"At k = {k}: {score} cross-validated")
