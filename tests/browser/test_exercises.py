"""The exercises, as a student meets them."""

import pytest
from playwright.sync_api import expect


def exercise(board, name):
    return board.page.locator(f"[data-exercise={name}]")


def start(board, name):
    exercise(board, name).get_by_text("Start on the board").click()
    return board.idle()


@pytest.mark.quick
def test_an_exercise_from_guess_to_tick(board):
    page, card = board.page, exercise(board, "reversal")
    card.get_by_label("None").check()
    card.locator("summary").click()
    expect(card.locator(".guess-result")).to_have_text("Your guess missed.")
    card.get_by_text("Show a solution").click()
    expect(board.idle().prediction).to_have_text("Adelie")
    expect(card.locator(".done")).to_be_empty()

    start(board, "reversal").page.mouse.click(*board.pixel(38, 14))
    page.get_by_role("radio", name="Raw").check()
    expect(card.locator(".done")).to_have_text("✓ Done")
    card.locator("summary").click()
    expect(card.locator(".done")).to_have_text("✓ Done. Now check your guess")
    expect(page.locator("[data-ref=task]")).to_contain_text("✓ Done. Find a spot")
    expect(page.locator("[data-progress=reversal]")).to_contain_text("done")
    done = page.locator("[data-exercise][data-done]").count()
    expect(page.locator("#exercises-count")).to_have_text(f"{done} of 16 done")
    assert board.problems == []


def test_a_number_is_kept_and_compared(board):
    card = exercise(board, "perfect")
    card.locator("summary").click()
    for guess, remark in ("0", "missed"), ("19", "was right"), ("22", "was close"):
        card.get_by_label("Your guess").fill(guess)
        expect(card.locator(".guess-result")).to_have_text(f"Your guess {remark}.")
    board.page.reload()
    expect(card.get_by_label("Your guess")).to_have_value("22")


def test_a_slowly_typed_fifteen_is_not_a_one(board):
    field = start(board, "simpler").page.locator("[type=number][data-dial=k]")
    field.fill("1")
    board.idle().page.keyboard.type("5")
    field.press("Enter")
    board.idle()
    expect(exercise(board, "simpler").locator(".done")).to_be_empty()
    field.fill("1")
    field.press("Enter")
    expect(exercise(board, "simpler").locator(".done")).to_have_text("✓ Done")


def test_the_crossing_counts_without_start(board):
    field = board.page.locator("[type=number][data-dial=k]")
    for k, ends in ("1", (38, 52)), ("25", (52, 38)):
        field.fill(k)
        field.press("Enter")
        expect(exercise(board.idle(), "crossing").locator(".done")).to_be_empty()
        board.drag(*(board.pixel(x, 17) for x in ends))
    expect(exercise(board, "crossing").locator(".done")).to_have_text("✓ Done")


def test_reading_the_lesson_ticks_nothing(board):
    for section in board.page.locator("main > section").all():
        section.evaluate("section => section.scrollIntoView()")
        board.link()
        board.idle()
    expect(board.page.locator("[data-done]")).to_have_count(0)
