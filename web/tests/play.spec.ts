import type { Locator, Page } from "@playwright/test";

import { cell, expect, expectCells, field, paste, press, shown, test } from "./page";

const CLUES = "8 ? ? ? 5 7 ? ? ?";

function messages(page: Page): Locator {
  return shown(page).getByRole("status", { name: "Messages" });
}

test.beforeEach(async ({ page }) => {
  await page.goto("");
  await expect(shown(page).locator(".cell.clue").first()).toBeVisible();
});

test("the first screen states the goal, and has a puzzle of any size and difficulty", async ({
  page,
}) => {
  await expect(shown(page)).toContainText("both diagonals must add up to 15.");
  await field(page, "Size").selectOption("4x4");
  await field(page, "Difficulty").selectOption("hard");
  await expect(shown(page)).toContainText("must add up to 34.");
  await expect(shown(page).getByRole("button", { name: "New puzzle" })).toBeEnabled();
  await press(page, "Show the solution");
  await expect(shown(page).locator(".sum.met")).toHaveCount(10);
  await expect(messages(page)).toContainText("This is the solution.");
});

test.describe("with a pasted puzzle", () => {
  test.beforeEach(async ({ page }) => {
    await paste(page, "8 ? ? / ? 5 7 / ? ? ?");
    await expectCells(page, CLUES);
  });

  test("a hint says where to look, then why, and then fills one cell", async ({ page }) => {
    await press(page, "Hint");
    await expect(messages(page)).toContainText("Look at row 2.");
    await expect(page.locator(".cell.lit")).toHaveCount(3);
    await press(page, "Hint");
    await expect(messages(page)).toContainText("15 − 12");
    await expectCells(page, CLUES);
    await press(page, "Hint");
    await expectCells(page, "8 ? ? 3 5 7 ? ? ?");
    await expect(cell(page, 2, 1)).toHaveAccessibleName("Row 2, column 1, filled in");
  });

  test("a hint finds a mistake that no line shows yet", async ({ page }) => {
    await cell(page, 1, 2).fill("4");
    await press(page, "Hint");
    await expect(messages(page)).toContainText("Look again at row 1, column 2.");
    await press(page, "Hint");
    await expect(messages(page)).toContainText("cannot be finished");
    await press(page, "Hint");
    await expectCells(page, CLUES);
  });

  test("a repeat and a wrong line are marked in words and signs", async ({ page }) => {
    await cell(page, 2, 1).fill("8");
    await expect(messages(page)).toContainText("8 is used too often. Row 2 makes 20, not 15.");
    await expect(shown(page).getByTitle("row 2")).toHaveText("20 ✗");
    await expect(cell(page, 1, 1)).toHaveAttribute("aria-invalid", "true");
  });

  test("an entry that is no number is named", async ({ page }) => {
    await cell(page, 2, 1).fill("1/0");
    await expect(messages(page)).toContainText("“1/0” is not a number yet.");
  });

  test("the keyboard alone finishes it, and a clue cannot be changed", async ({ page }) => {
    await cell(page, 1, 1).focus();
    for (const digit of "916399492") {
      await page.keyboard.press(digit);
      await page.keyboard.press("Tab");
    }
    await expectCells(page, "8 1 6 3 5 7 4 9 2");
    await expect(messages(page)).toContainText("You solved it all by yourself.");
    await expect(shown(page).locator(".cell.clue")).toHaveCount(3);
  });

  test("entries stay the player's through the solution, a reload, Undo and Redo", async ({
    page,
  }) => {
    await cell(page, 1, 2).fill("1");
    await press(page, "Show the solution");
    await expect(messages(page)).toContainText("with 5 numbers revealed");
    await page.reload();
    await press(page, "Undo");
    await expectCells(page, "8 1 ? ? 5 7 ? ? ?");
    await press(page, "Redo");
    await expect(shown(page).locator(".cell.found")).toHaveCount(5);
    await expect(cell(page, 1, 2)).toHaveAccessibleName("Row 1, column 2, yours");

    await press(page, "Explain or edit it");
    await expect(shown(page).getByRole("heading", { level: 1 })).toHaveText("Solve a puzzle");
    await expectCells(page, CLUES);
  });

  test.describe("on a phone", () => {
    test.use({ viewport: { width: 390, height: 760 }, hasTouch: true });

    test("the pad fills a cell, the messages are in view, and no button moves", async ({
      page,
    }) => {
      const hint = shown(page).getByRole("button", { name: "Hint" });
      const place = await hint.boundingBox();
      await cell(page, 2, 1).tap();
      await press(page, "4");
      await expect(messages(page)).toContainText("Row 2 makes 16");
      await expect(messages(page)).toBeInViewport({ ratio: 1 });
      await press(page, "Erase");
      await hint.tap();
      await expect(messages(page)).toContainText("Look at");
      await hint.tap();
      await expect(messages(page)).toContainText("fill it in");
      expect(await hint.boundingBox()).toEqual(place);
    });
  });
});

test("a puzzle in letters is played from Solve", async ({ page }) => {
  await page.goto("#solve");
  await paste(page, "x+3 1 ? / ? x 7 / 4 ? ?");
  await expectCells(page, "x+3 1 ? ? x 7 4 ? ?");
  await press(page, "Play it");
  await expect(messages(page)).toContainText("Choose an empty cell");
  await press(page, "Show the solution");
  await expectCells(page, "8 1 6 3 5 7 4 9 2");
});

test("hints finish a puzzle whose letter is free", async ({ page }) => {
  await paste(page, "2x+1 ? ? / ? x ? / x+3 ? ?");
  await expectCells(page, "? ? ? ? ? ? ? ? ?");
  for (let filled = 1; filled <= 9; filled++) {
    for (const text of ["Look at", "fill it in"]) {
      await press(page, "Hint");
      await expect(messages(page)).toContainText(text);
    }
    await press(page, "Hint");
    await expect(shown(page).locator(".cell.found")).toHaveCount(filled);
  }
  await expect(messages(page)).toContainText("This is the solution.");
});

test("a puzzle with no solution gives no hint, and says why", async ({ page }) => {
  await paste(page, "1 ? ? / ? ? ? / ? ? ?");
  await expectCells(page, "1 ? ? ? ? ? ? ? ?");
  await press(page, "Hint");
  await expect(messages(page)).toContainText("no solution");
});
