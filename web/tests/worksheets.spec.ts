import { execFileSync } from "node:child_process";

import type { Page } from "@playwright/test";

import { DURER, expect, field, press, test } from "./page";

const TOPICS = {
  "First sums": "first-sums",
  "Negative numbers": "negative-numbers",
  Fractions: "fractions",
  Decimals: "decimals",
  Multiplication: "multiplication",
  Algebra: "algebra",
  "Magic triangles": "triangles",
  "Magic stars": "stars",
};

/** The text of each page that the browser would print. */
async function printed(page: Page, format: string): Promise<string[]> {
  const input = await page.pdf({ format });
  return execFileSync("pdftotext", ["-", "-"], { input, encoding: "utf8" })
    .split("\f")
    .slice(0, -1);
}

for (const [title, preset] of Object.entries(TOPICS)) {
  test(`the topic ${preset} is the command's sheet, on one page`, async ({ page }) => {
    await page.goto("#worksheets");
    await field(page, "Seed").fill("7");
    await press(page, title);
    const words = ["generate", "--preset", preset, "--seed", "7", "--format", "html"];
    const html = execFileSync(DURER, words, { encoding: "utf8" });
    await expect(page.locator("iframe")).toHaveAttribute("srcdoc", html);
    for (const format of ["A4", "Letter"]) {
      const headings = (await printed(page, format)).map((text) => text.split("\n")[0]);
      expect(headings).toEqual([title, expect.stringContaining("nswers")]);
    }
  });
}

test("the answers can be left out, and the puzzles can be open", async ({ page }) => {
  await page.goto("#worksheets");
  await press(page, "First sums");
  await field(page, "Pages of answers").uncheck();
  await field(page, "Open puzzles, with several answers").check();
  const sheet = page.frameLocator("iframe");
  await expect(sheet.locator("figure")).toHaveCount(6);
  await expect(sheet.locator("body")).not.toContainText("exactly one");
  expect(await printed(page, "A4")).toHaveLength(1);
});

test("a worksheet is previewed, kept over a reload, and printed", async ({ page }) => {
  await page.goto("#worksheets");
  const sheet = page.frameLocator("iframe");
  await field(page, "Puzzles").fill("2");
  await field(page, "Worked steps with the answers").check();
  await field(page, "Title").fill("<b>Year 7</b>");
  await expect(sheet.getByRole("heading").first()).toHaveText("<b>Year 7</b>");
  await expect(sheet.locator("figure")).toHaveCount(4);
  await expect(sheet.locator("ol")).toHaveCount(2);

  const html = await page.locator("iframe").getAttribute("srcdoc");
  await page.reload();
  await expect(page.locator("iframe")).toHaveAttribute("srcdoc", html ?? "");

  await expect(sheet.locator("ol")).toHaveCount(2);
  await page.evaluate(() => Object.assign(window, { print: () => (document.title = "printed") }));
  await press(page, "Print");
  await expect(page).toHaveTitle("printed");
});

test("a number past its limit becomes the limit, which is named", async ({ page }) => {
  await page.goto("#worksheets");
  await field(page, "Puzzles").selectText();
  await field(page, "Puzzles").pressSequentially("250");
  await page.keyboard.press("Tab");
  await expect(page.getByRole("spinbutton", { name: /^Puzzles/ })).toHaveValue("200");
  await expect(page.getByText("1 to 200")).toBeVisible();
});

test("a sheet with too few puzzles says so plainly", async ({ page }) => {
  await page.goto("#worksheets");
  await field(page, "Clues in each").fill("8");
  await field(page, "Puzzles").fill("80");
  await expect(page.getByRole("alert")).toContainText("This sheet has 72 of the 80 puzzles");
});

for (const [shape, size] of [
  ["square", "9"],
  ["square", "10"],
  ["cube", "3"],
] as const) {
  test(`the browser prints the sheet of a ${shape} of ${size}, from its first page`, async ({
    page,
  }) => {
    await page.goto("#worksheets");
    await field(page, "Puzzles").fill("2");
    // To choose the same shape again would reset the size while it is typed.
    if (shape !== "square") {
      await field(page, "Shape").selectOption(shape);
    }
    await field(page, shape === "cube" ? "Side" : "Size").fill(size);
    const cells = String(Number(size) ** (shape === "cube" ? 3 : 2));
    await expect(page.frameLocator("iframe").locator("p").nth(1)).toContainText(cells);

    for (const format of ["A4", "Letter"]) {
      const pages = await printed(page, format);
      expect(pages[0]).toMatch(/^Magic squares\s+Name[^]*1\. \(easy\)/);
      expect(pages.filter((text) => !/\d/.test(text) || text.includes("Download"))).toEqual([]);
    }
  });
}
