import { readFileSync } from "node:fs";

import { cell, expect, expectCells, field, paste, press, shown, test } from "./page";

const CLUES = "16 ? ? 13 ? ? 11 ? 9 ? ? * ? 15 ? 1";
const SOLUTION = "16 3 2 13 5 10 11 8 9 6 7 12 4 15 14 1";

test.beforeEach(async ({ page }) => {
  await page.goto("#solve");
  await expectCells(page, CLUES);
});

test("Dürer's puzzle is solved, copied and downloaded", async ({ page }) => {
  await press(page, "Solve");
  await expectCells(page, SOLUTION);
  await expect(shown(page)).toContainText("The solution is unique.");
  await expect(shown(page)).toContainText("* = 12");

  await field(page, "The solution as").selectOption("csv");
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Download")]);
  expect(readFileSync(await download.path(), "utf8")).toMatch(/^16,3,2,13\r?\n5,/);
  await press(page, "Copy");
  expect(await page.evaluate(() => navigator.clipboard.readText())).toMatch(/^16,3,2,13/);
});

test("the keyboard alone fills a line, which is marked while it is wrong", async ({ page }) => {
  await cell(page, 1, 1).focus();
  for (const key of ["ArrowRight", "3", "ArrowRight", "4"]) {
    await page.keyboard.press(key);
  }
  await expect(page.locator(".tally")).toHaveText("Row 1 makes 36, not 34.");
  await expect(cell(page, 1, 4)).toHaveAttribute("aria-invalid", "true");

  await page.keyboard.press("Enter");
  await expect(shown(page)).toContainText("There is no solution.");
  for (const key of ["Backspace", "2", "Enter"]) {
    await page.keyboard.press(key);
  }
  await expectCells(page, SOLUTION);
});

test("the steps lead to the solution", async ({ page }) => {
  await press(page, "Explain");
  await press(page, "Next step");
  await expect(page.locator("[aria-current=step]")).toContainText("the four corners");
  await page.locator(".steps li").last().click();
  await expectCells(page, SOLUTION);
  await expect(shown(page)).toContainText("The solution is unique.");
});

test("an empty square is explained by what is forced, and then by a choice", async ({ page }) => {
  await field(page, "Size").fill("3");
  await expectCells(page, "? ? ? ? ? ? ? ? ?");
  await press(page, "Explain");
  const steps = page.locator(".steps li");
  await expect(steps.nth(1)).toContainText("centre");
  await expect(steps.filter({ hasText: "make a choice" }).first()).toBeVisible();
  await steps.last().click();
  await expect(shown(page).locator(".sum.met")).toHaveCount(8);
});

test("each solution is shown once, up to the last", async ({ page }) => {
  await field(page, "Size").fill("3");
  await expectCells(page, "? ? ? ? ? ? ? ? ?");
  await press(page, "Solve");
  await expect(shown(page)).toContainText("There are other solutions too.");
  const corner = async () =>
    (await cell(page, 1, 1).inputValue()) + (await cell(page, 1, 2).inputValue());
  const seen = new Set([await corner()]);
  for (let number = 2; number <= 8; number++) {
    await press(page, "Next solution");
    await expect(shown(page)).toContainText(`Solution ${number}`);
    seen.add(await corner());
  }
  await expect(shown(page)).toContainText("Solution 8 of 8");
  expect(seen.size).toBe(8);
});

test("a refused paste is located, is kept, and is mended by its advice", async ({ page }) => {
  const text = "8 1 6\n3 ¿¿ 7\n4 9 2";
  await paste(page, text);
  await expect(page.getByRole("alert")).toContainText("Line 2");
  await expect(page.getByRole("alert")).not.toContainText("--");
  await expect(page.locator("textarea")).toHaveValue(text);
  await expectCells(page, CLUES);
  await press(page, /If it is a blank/);
  await expectCells(page, "8 1 6 3 ? 7 4 9 2");
  await press(page, "Undo");
  await expectCells(page, CLUES);
});

test("a bad cell is named, and a user's text stays text", async ({ page }) => {
  const markup = "<img src=x onerror=alert(1)>";
  await cell(page, 2, 2).fill(markup);
  await expect(page.getByRole("alert")).toContainText("Row 2, column 2");
  await expect(cell(page, 2, 2)).toHaveValue(markup);
  await paste(page, `title: ${markup}\n8 ? ? / ? 5 7 / ? ? ?\n\ntitle: b\n2 ? ? / ? 5 1 / ? ? ?`);
  await expect(page.getByRole("option", { name: markup })).toHaveCount(1);
  await expect(page.locator("main img")).toHaveCount(0);
});

test("a file of a shape opens, and is solved", async ({ page }) => {
  await page.locator("input[type=file]").setInputFiles("../puzzles/hexagon.json");
  await expect(page.locator(".cell input")).toHaveCount(19);
  await press(page, "Solve");
  await expect(shown(page)).toContainText("The line sum is 38");
});

test("a workbook opens with the rule in its sentence", async ({ page }) => {
  const book = "../crates/durer-formats/tests/fixtures/class.xlsx";
  await page.locator("input[type=file]").setInputFiles(book);
  await expectCells(page, "4 9 ? ? ? ? ? ? ?");
  await expect(field(page, "Numbers to use")).toHaveValue("3..11");
});

test("pasted totals become rules, and are shown in the margins", async ({ page }) => {
  await paste(page, "? ? 4 13\n? ? 5 15\n? ? ? 17\n23 11 11");
  await expect(field(page, "Row totals")).toHaveValue("13, 15, 17");
  await expect(shown(page).getByTitle("column 1")).toHaveText("23");
  await press(page, "Solve");
  await expectCells(page, "6 3 4 9 1 5 8 7 2");
  await expect(shown(page)).toContainText("Using 1 to 9, each once.");
});

test("a product and a rule of one's own have fields, and are kept to", async ({ page }) => {
  await paste(page, "product: 216\nrule: r1c2 < r2c1\n2 ? ?\n? ? ?\n? ? ?");
  await expect(field(page, "Each line multiplies to")).toHaveValue("216");
  await expect(field(page, "Your own rules")).toHaveValue("r1c2 < r2c1");
  await press(page, "Solve");
  await expectCells(page, "2 9 12 36 6 1 3 4 18");
  await expect(shown(page)).toContainText("The solution is unique.");
});

test("a link keeps the puzzle, and a damaged one loses nothing", async ({ page }) => {
  await cell(page, 1, 2).fill("2x+1");
  await press(page, "Copy a link");
  const link = await page.evaluate(() => navigator.clipboard.readText());
  await press(page, "Clear");
  await page.goto(link.slice(0, -9));
  await expect(page.getByRole("alert")).toContainText("damaged");
  await page.goto(link);
  await expectCells(page, CLUES.replace("?", "2x+1"));
  await page.reload();
  await press(page, "Undo");
  await expectCells(page, CLUES.replaceAll(/\S+/g, "?"));
});

test("a reload keeps the work, with no network too", async ({ page, context }) => {
  await cell(page, 1, 2).fill("3");
  await press(page, "Solve");
  await page.evaluate(() => navigator.serviceWorker.ready);
  await expect.poll(() => page.evaluate(async () => !!(await caches.match("icon.svg")))).toBe(true);
  await context.setOffline(true);
  await page.reload();
  await expectCells(page, SOLUTION);
  await expect(cell(page, 1, 2)).toHaveAccessibleName("Row 1, column 2");
});
