import { AxeBuilder } from "@axe-core/playwright";

import { expect, press, shown, test } from "./page";

/** Each view, with a button that gives it a result, and something that the result holds. */
const VIEWS = [
  { view: "play", button: "Hint", result: ".hinted" },
  { view: "solve", button: "Explain", result: ".steps" },
  { view: "count", button: "Count", result: ".gallery li" },
  { view: "compare", button: "Time the strategies", result: ".chart" },
  { view: "worksheets", button: "New puzzles", result: "iframe" },
];
const SCREENS = [
  { viewport: { width: 360, height: 740 }, colorScheme: "dark" },
  { viewport: { width: 1280, height: 800 }, colorScheme: "light" },
] as const;

for (const screen of SCREENS) {
  test.describe(`${screen.viewport.width} px, ${screen.colorScheme}`, () => {
    test.use(screen);
    for (const { view, button, result } of VIEWS) {
      test(`${view} is accessible, and fits the screen`, async ({ page }) => {
        await page.goto(`#${view}`);
        await expect(shown(page).locator(".cell, iframe").first()).toBeVisible();
        await press(page, button);
        await expect(shown(page).locator(result).first()).toBeVisible();
        // The checker cannot run in the preview, where scripts are barred.
        const checker = new AxeBuilder({ page }).setLegacyMode().options({ iframes: false });
        expect((await checker.analyze()).violations).toEqual([]);
        const width = await page.evaluate(() => document.documentElement.scrollWidth);
        expect(width).toBeLessThanOrEqual(screen.viewport.width);
      });
    }
  });
}
