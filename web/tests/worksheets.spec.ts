import { execFileSync } from "node:child_process";

import { expect, field, press, test } from "./page";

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
    await field(page, shape === "cube" ? "Side" : "Order").fill(size);
    const cells = String(Number(size) ** (shape === "cube" ? 3 : 2));
    await expect(page.frameLocator("iframe").locator("p").nth(1)).toContainText(cells);

    const input = await page.pdf({ format: "A4" });
    const text = execFileSync("pdftotext", ["-", "-"], { input, encoding: "utf8" });
    expect(text.split("\f")[0]).toMatch(/^Magic squares\s+Name[^]*1\. \(easy\)/);
    expect(text).not.toContain("Download");
  });
}
