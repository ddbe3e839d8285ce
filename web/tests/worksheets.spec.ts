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
  await page.locator("iframe").evaluate((frame: HTMLIFrameElement) => {
    Object.assign(frame.contentWindow ?? {}, { print: () => (document.title = "printed") });
  });
  await press(page, "Print");
  await expect(page).toHaveTitle("printed");
});
