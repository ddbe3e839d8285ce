// Each view's main job in the system's own Firefox and WebKit, which Playwright cannot drive.
// .ci/browsers installs them with their WebDriver servers.

import { spawn } from "node:child_process";

import { test as base, expect } from "@playwright/test";
import { Builder, By, until, type WebDriver, type WebElement } from "selenium-webdriver";

const PORT = 4318;
const SERVER = `http://127.0.0.1:${PORT}`;
const LONGEST_WAIT = 30_000;
const BROWSERS = [
  {
    server: "geckodriver",
    capabilities: { browserName: "firefox", "moz:firefoxOptions": { args: ["-headless"] } },
  },
  { server: "WebKitWebDriver", capabilities: { browserName: "MiniBrowser" } },
];

function find(browser: WebDriver, locator: By): Promise<WebElement> {
  return browser.wait(until.elementLocated(locator), LONGEST_WAIT);
}

async function press(browser: WebDriver, name: string): Promise<void> {
  const path = `//section[not(@hidden)]//button[.="${name}"][not(@aria-disabled="true")]`;
  await (await find(browser, By.xpath(path))).click();
}

async function expectText(browser: WebDriver, text: string): Promise<void> {
  await expect.poll(() => browser.executeScript("return document.body.innerText")).toContain(text);
}

for (const { server, capabilities } of BROWSERS) {
  const test = base.extend<{ open: (view: string) => Promise<WebDriver> }>({
    open: async ({ baseURL }, runTest) => {
      const process = spawn(server, [`--port=${PORT}`], { stdio: "ignore" });
      try {
        await expect(() => fetch(`${SERVER}/status`)).toPass();
        const browser = new Builder().usingServer(SERVER).withCapabilities(capabilities).build();
        await runTest(async (view) => {
          await browser.get(`${String(baseURL)}#${view}`);
          await find(browser, By.css(".cell, iframe"));
          return browser;
        });
        await browser.quit();
      } finally {
        process.kill();
      }
    },
  });

  test.describe(capabilities.browserName, () => {
    test("a puzzle is played with a hint, and kept over a reload", async ({ open }) => {
      const browser = await open("play");
      for (const text of ["Look at", "Press Hint to fill it in.", "Choose an empty cell"]) {
        await press(browser, "Hint");
        await expectText(browser, text);
      }
      await browser.navigate().refresh();
      await find(browser, By.css(".cell.found"));
      await (await find(browser, By.css(".cell.blank input"))).sendKeys("77");
      await expectText(browser, "77 is not one of the numbers.");
      await press(browser, "Show the solution");
      await expectText(browser, "This is the solution.");
    });

    test("a puzzle is solved and explained", async ({ open }) => {
      const browser = await open("solve");
      await press(browser, "Solve");
      await expectText(browser, "* = 12");
      await press(browser, "Explain");
      await expectText(browser, "136 ÷ 4 = 34");
    });

    test("order 4 is counted", async ({ open }) => {
      const browser = await open("count");
      await press(browser, "Count");
      await expectText(browser, "7,040 solutions");
    });

    test("two searches are stepped and timed", async ({ open }) => {
      const browser = await open("compare");
      await press(browser, "Step");
      await expectText(browser, "row 4 needs 34 − 18 = 16 more");
      await press(browser, "Time the strategies");
      await expectText(browser, "Shorter is faster.");
    });

    test("a topic gives a sheet", async ({ open }) => {
      const browser = await open("worksheets");
      await press(browser, "Algebra");
      const preview =
        "return document.querySelector('iframe').contentDocument.body?.innerText ?? ''";
      await expect.poll(() => browser.executeScript(preview)).toContain("What is x?");
    });
  });
}
