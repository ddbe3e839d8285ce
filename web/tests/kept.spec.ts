// Nothing that a user typed or waited for may vanish.

import { readFileSync } from "node:fs";

import type { Page } from "@playwright/test";

import { cell, expect, expectCells, field, paste, press, shown, test } from "./page";

const CLUES = "16 ? ? 13 ? ? 11 ? 9 ? ? * ? 15 ? 1";

async function emptyOrder(page: Page, order: number): Promise<void> {
  await field(page, "Size").fill(String(order));
  await expect(shown(page).locator(".cell input")).toHaveCount(order * order);
}

/** Starts a count, and stops it once it has stored some progress. */
async function countAWhile(page: Page): Promise<void> {
  const stored = () => page.evaluate(() => JSON.stringify(localStorage));
  const before = await stored();
  await press(page, "Count");
  await expect.poll(stored, { intervals: [20] }).not.toBe(before);
  await press(page, "Stop");
  await expect(shown(page)).toContainText("Stopped");
}

test("two long counts can both be resumed, with other cores too", async ({ page }) => {
  await page.addInitScript(() => {
    Object.defineProperty(navigator, "hardwareConcurrency", { value: 3 });
  });
  await page.goto("#count");
  await emptyOrder(page, 5);
  await field(page, "Cores").fill("1");
  await countAWhile(page);
  await field(page, "Numbers to use").fill("1..26");
  await countAWhile(page);
  await page.reload();
  await expect(shown(page).getByRole("button", { name: "Go on counting" })).toBeVisible();

  await field(page, "Numbers to use").fill("");
  await field(page, "Cores").fill("2");
  await press(page, "Go on counting");
  await expect(shown(page)).toContainText("done on 2 cores");
  await expect(shown(page)).toContainText("275,305,224 up to rotation");
});

test("a count of consecutive values is resumed", async ({ page }) => {
  await page.goto("#count");
  await emptyOrder(page, 5);
  await cell(page, 1, 1).fill("1");
  await cell(page, 1, 2).fill("21");
  await field(page, "Numbers to use").fill("consecutive");
  await countAWhile(page);
  await page.reload();
  await press(page, "Go on counting");
  await expect(shown(page)).toContainText("24,759,391 solutions");
});

test("each of two tabs keeps its own puzzle", async ({ page, context }) => {
  await page.goto("#solve");
  const other = await context.newPage();
  await other.goto("#solve");
  await cell(page, 1, 2).fill("3");
  await cell(other, 1, 3).fill("2");
  await page.reload();
  await other.reload();
  await expectCells(page, CLUES.replace("? ?", "3 ?"));
  await expectCells(other, CLUES.replace("? ?", "? 2"));
});

test("a pasted grid keeps the rules that it does not state", async ({ page }) => {
  await page.goto("#solve");
  await field(page, "Numbers to use").fill("0..1");
  await field(page, "Each line adds up to").fill("2");
  await field(page, "A number may be used more than once").check();
  await paste(page, "0 0 1\n? 1 ?\n? ? 0");
  await expectCells(page, "0 0 1 ? 1 ? ? ? 0");
  await expect(shown(page)).toContainText("still hold: values 0..1; line sum 2; values may repeat");

  await paste(page, "sum: 3\n1 ? ?\n? ? ?\n? ? ?");
  await expect(field(page, "Each line adds up to")).toHaveValue("3");
  await expect(field(page, "Numbers to use")).toHaveValue("0..1");
});

test("a pasted row fills its row from the cursor", async ({ page }) => {
  await page.goto("#solve");
  await paste(page, "5\t10\n", cell(page, 2, 1));
  await expectCells(page, "16 ? ? 13 5 10 11 ? 9 ? ? * ? 15 ? 1");
  await paste(page, "9 6 ? 12", cell(page, 3, 2));
  await expectCells(page, "16 ? ? 13 5 10 11 ? 9 6 ? 12 ? 15 ? 1");
  for (const oneCell of ["1 1/2", "2x + 1", "0,5"]) {
    await paste(page, oneCell, cell(page, 4, 1));
    await expect(cell(page, 4, 1)).toHaveValue(oneCell);
    await cell(page, 4, 1).clear();
  }
  await paste(page, "8 ? 6 / ? 5 ? / 4 ? ?");
  await expectCells(page, "8 ? 6 ? 5 ? 4 ? ?");
});

test("an undo takes back a whole cell, and can be redone", async ({ page }) => {
  await page.goto("#solve");
  await cell(page, 2, 2).pressSequentially("10");
  await cell(page, 4, 3).pressSequentially("14");
  await press(page, "Undo");
  await press(page, "Undo");
  await expectCells(page, CLUES);
  await page.reload();
  await press(page, "Redo");
  await press(page, "Redo");
  await expectCells(page, "16 ? ? 13 ? 10 11 ? 9 ? ? * ? 15 14 1");
});

test("no answer becomes a clue", async ({ page }) => {
  const clues = shown(page).locator(".cell.clue");
  await page.goto("#solve");
  await press(page, "Solve");
  await expect(cell(page, 2, 2)).toHaveValue("10");
  await cell(page, 2, 2).press("End");
  await cell(page, 2, 2).press("Backspace");
  await expect(cell(page, 2, 2)).toHaveValue("10");
  await expect(cell(page, 2, 2)).toHaveAccessibleName("Row 2, column 2, filled in");

  await cell(page, 1, 2).fill("3");
  await expect(clues).toHaveCount(8);
  await expect(cell(page, 2, 2)).toHaveValue("");
});

for (const [failure, status] of [
  ["hangs", null],
  ["answers 503", 503],
] as const) {
  test(`the stored page opens when the network ${failure}`, async ({ page, context }) => {
    await page.goto("#solve");
    await page.evaluate(() => navigator.serviceWorker.ready);
    const isStored = () => page.evaluate(async () => !!(await caches.match("icon.svg")));
    await expect.poll(isStored).toBe(true);
    let requests = 0;
    await context.route("**", (route) => {
      if (!route.request().serviceWorker()) {
        return route.continue();
      }
      requests += 1;
      return status ? route.fulfill({ status }) : undefined;
    });
    await page.reload();
    await expectCells(page, CLUES);
    expect(requests).toBeGreaterThan(0);
  });
}

test("what version 1 stored opens whole", async ({ page }) => {
  const stored = readFileSync("tests/storage-version-1.json", "utf8");
  const { storage, link } = JSON.parse(stored) as { storage: object; link: string };
  await page.goto("icon.svg");
  await page.evaluate((storage) => Object.assign(localStorage, storage), storage);
  await page.goto("");
  await expectCells(page, "16 3 2 13 5 10 11 8 9 6 7 12 4 15 14 1");
  await press(page, "Undo");
  await expectCells(page, CLUES);
  await page.goto(link);
  await expect(cell(page, 1, 2)).toHaveValue("3");

  await page.goto("#worksheets");
  await expect(field(page, "Title")).toHaveValue("Friday");
  await page.goto("#compare");
  await expect(field(page, "First strategy")).toHaveValue("bounds");
  await page.goto("#count");
  await press(page, "Go on counting");
  await expect(shown(page)).toContainText("275,305,224 up to rotation");
  await press(page, "Undo");
  await expect(shown(page)).toContainText("7,040 solutions");
});
