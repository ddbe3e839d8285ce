// What the tests do with the page, in a user's terms.

import { test as base, expect, type Locator, type Page } from "@playwright/test";

export { expect };

/** Every test also fails on an uncaught error, or on a request to another host. */
export const test = base.extend({
  page: async ({ page, baseURL }, runTest) => {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("request", (request) => {
      if (/^https?:/.test(request.url()) && !request.url().startsWith(String(baseURL))) {
        faults.push(request.url());
      }
    });
    await runTest(page);
    expect(faults).toEqual([]);
  },
});

/** The command, whose results the page must have too. */
export const DURER = process.env.DURER ?? "../target/release/durer";

export function shown(page: Page): Locator {
  return page.locator("section[class]:not([hidden])");
}

export function field(page: Page, label: string): Locator {
  return shown(page).getByLabel(label, { exact: true });
}

export function cell(page: Page, row: number, column: number): Locator {
  return shown(page).getByLabel(`Row ${row}, column ${column}`);
}

export async function press(page: Page, name: string | RegExp): Promise<void> {
  await shown(page).getByRole("button", { name, exact: true }).click();
}

export async function expectCells(page: Page, cells: string): Promise<void> {
  const inputs = shown(page).locator(".cell input");
  const read = () =>
    inputs.evaluateAll((all: HTMLInputElement[]) => all.map((it) => it.value || "?").join(" "));
  await expect.poll(read).toBe(cells);
}

export async function paste(
  page: Page,
  text: string,
  into = shown(page).locator(".cell input").first(),
): Promise<void> {
  await page.evaluate((text) => navigator.clipboard.writeText(text), text);
  await into.press("ControlOrMeta+v");
}
