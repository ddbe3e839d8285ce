import { expect, field, press, shown, test } from "./page";

test.beforeEach(async ({ page }) => {
  await page.goto("#compare");
});

test("two searches are stepped, and played to the same solution", async ({ page }) => {
  const stories = page.locator(".story");
  await press(page, "Step");
  await expect(stories.first()).toContainText("Tries 2 in row 1, column 2.");
  await expect(stories.last()).toContainText(/Cut: .* cannot have its sum/);

  await field(page, "Speed").selectOption("2000");
  await press(page, "Play");
  for (const lane of await page.locator(".lane").all()) {
    await expect(lane).toContainText("The search is over.");
    await expect(lane.getByRole("img")).toHaveAccessibleName(/^16, 3, 2, 13, 5, 10, 11, 8, 9, 6/);
  }
});

test("the strategies are timed, in a table and a chart", async ({ page }) => {
  await page.getByText("Branching").last().click();
  await page.locator(".lane").last().getByLabel("Values").selectOption("middle");
  await press(page, "Time the strategies");
  await expect(page.getByRole("row", { name: /^forced\+value=middle 1 / })).toBeVisible();
  await expect(shown(page).getByRole("row")).toHaveCount(8);
  const chart = page.getByAltText("A chart of the same timings");
  await expect(chart).toHaveJSProperty("complete", true);
  await expect(chart).not.toHaveJSProperty("naturalWidth", 0);
});
