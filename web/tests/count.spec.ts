import { expect, field, press, shown, test } from "./page";

test.beforeEach(async ({ page }) => {
  await page.goto("#count");
});

test("the 880 are counted, and paged through to the last", async ({ page }) => {
  await press(page, "Count");
  await expect(shown(page)).toContainText("7,040 solutions");
  const squares = page.locator(".gallery").getByRole("img");
  await expect(squares.first()).toHaveAccessibleName(/^1, 2, 15, 16, 12, 14, 3, 5/);
  await field(page, "Page, of 74").fill("74");
  await expect(page.locator(".gallery li").last()).toContainText("No. 880");
});

test("a count in shards is stopped, and goes on after a reload", async ({ page }) => {
  await field(page, "Size").fill("5");
  await expect(page.locator(".cell input")).toHaveCount(25);
  await press(page, "Count");
  await expect(shown(page)).toContainText("% done");
  await page.waitForFunction(() => Object.keys(localStorage).join().includes("count/of/"));
  await press(page, "Stop");
  await expect(shown(page)).toContainText("Stopped");
  await page.getByText("More rules").click();
  await page.getByLabel("(pandiagonal)").check();
  await press(page, "Count");
  await expect(shown(page)).toContainText("28,800 solutions");
  await page.reload();
  await press(page, "Undo");
  await press(page, "Go on counting");
  await expect(shown(page)).toContainText("275,305,224 up to rotation");
});

test("the least sum is refused, and never counted as any sum", async ({ page }) => {
  await field(page, "Each line adds up to").fill("min");
  await press(page, "Count");
  await expect(page.getByRole("alert")).toContainText(
    "adds up to: only solve takes “min” or “max”",
  );
});

test("a hopeless count offers the estimate", async ({ page }) => {
  await field(page, "Size").fill("6");
  await expect(page.locator(".cell input")).toHaveCount(36);
  await press(page, "Count");
  await expect(shown(page)).toContainText("out of reach");
  await press(page, "Estimate in 5 seconds");
  await expect(page.locator(".card.lines")).toContainText(/10\^(19|20)|e(19|20)/);
});
