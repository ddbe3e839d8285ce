import { expect, field, paste, press, shown, test } from "./page";

test.beforeEach(async ({ page }) => {
  await page.goto("#compare");
});

test("two searches are stepped, and played to the same solution", async ({ page }) => {
  const stories = page.locator(".story");
  await press(page, "Step");
  await expect(stories.first()).toContainText("Tries 2 in row 1, column 2.");
  await expect(stories.last()).toContainText(
    "row 4 needs 34 − 18 = 16 more, but its blanks make at most 14",
  );

  await field(page, "Speed").selectOption("2000");
  await press(page, "Play");
  for (const lane of await page.locator(".lane").all()) {
    await expect(lane).toContainText("The search is over.");
    const found = lane.getByRole("list", { name: "Solutions found" }).getByRole("img");
    await expect(found).toHaveAccessibleName(/^16, 3, 2, 13, 5, 10, 11, 8, 9, 6/);
  }
});

test("the tree has an edge for each number tried, and a cut has its arithmetic", async ({
  page,
}) => {
  const lane = page.locator(".lane").first();
  await press(page, "Step");
  await field(page, "Position in the search").fill("300");
  await expect(lane).toContainText("Dead end: column 2 makes 43, not 34.");
  await expect(lane.locator(".tree")).toHaveAccessibleName(/with 244 dead ends/);
  expect((await lane.locator(".edges").getAttribute("d"))?.match(/L/g)).toHaveLength(300);
});

test("a dead end of products has its arithmetic too", async ({ page }) => {
  await paste(page, "product: 216\nvalues: 1,2,3,4,6,9,12,18,36\n? ? ? / ? ? ? / 3 ? ?");
  await expect(page.locator(".cell input")).toHaveCount(9);
  await expect(async () => {
    await field(page, "Position in the search").fill("3");
    await expect(page.locator(".story").first()).toContainText("row 1 makes 8, not 216.", {
      timeout: 2000,
    });
  }).toPass();
});

test("the strategies are timed, in a table and a chart", async ({ page }) => {
  await page.getByText("What it tries first").last().click();
  await page.locator(".lane").last().getByLabel("Next number").selectOption("middle");
  await press(page, "Time the strategies");
  await expect(page.getByRole("row", { name: /^forced\+value=middle 1 / })).toBeVisible();
  await expect(shown(page).getByRole("row")).toHaveCount(8);
  await expect(page.locator(".chart dt")).toHaveText([
    ...["none", "line", "bounds", "forced", "support"],
    ...["forced+value=middle", "auto"],
  ]);
});

test("a puzzle in any numbers is said to be solved by algebra", async ({ page }) => {
  await paste(page, "values: any\n1/2 ? ? / ? 7 3 / ? ? ?");
  await expect(page.locator(".lane").first()).toContainText("solved by algebra");
  await expect(page.locator(".lane dd").last()).toHaveText("1");
});

test("a replay that breaks symmetry has the same count, and shows its factor", async ({ page }) => {
  await field(page, "Size").fill("3");
  await expect(page.locator(".cell input")).toHaveCount(9);
  await field(page, "Search for").selectOption("count");
  await page.getByText("What it tries first").last().click();
  await page.locator(".lane").last().getByLabel("Symmetry breaking").selectOption("on");
  await expect(page.locator(".lane").last()).toContainText("each stands for 8");
  await field(page, "Speed").selectOption("2000");
  await press(page, "Play");
  for (const lane of await page.locator(".lane").all()) {
    await expect(lane).toContainText("The search is over.");
    await expect(lane.locator("dd").last()).toHaveText("8");
  }
});

test("no run is too quick to be timed", async ({ page }) => {
  await paste(page, "8 1 6 / 3 5 7 / 4 9 ?");
  await expect(page.locator(".cell input")).toHaveCount(9);
  await press(page, "Time the strategies");
  await expect(shown(page).getByRole("row")).toHaveCount(7);
  await expect(shown(page).getByRole("cell", { name: /^(0 ms|–)$/ })).toHaveCount(0);
});
