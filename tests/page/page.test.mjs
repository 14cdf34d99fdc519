// The inventory's page in a real browser. Run it with `./dev check-page`.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";

const { chromium } = createRequire(import.meta.url)("playwright-core");
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
const folder = mkdtempSync(join(tmpdir(), "page-"));
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

/** The page of these arguments. The test fails if it logs an error or makes a request. */
async function open(context, ...args) {
  const file = join(folder, "page.html");
  const command = ["inventory", "--quiet", "--format", "html", ...args];
  writeFileSync(file, execFileSync("bazel-bin/clients/cli/apimeta", command));
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, offline: true });
  page.setDefaultTimeout(20_000);
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => faults.push(message.text()));
  page.on("request", (request) => request.isNavigationRequest() || faults.push(request.url()));
  context.after(() => assert.deepEqual(faults, []));
  await page.goto(`file://${file}`);
  return page;
}

const examples = ["--manifest", "examples/apis.yaml"];
const titled = (page, name) => page.getByRole("heading", { name, exact: true }).waitFor();

test("the overview has every API", async (context) => {
  const page = await open(context, ...examples);
  const apis = page.locator("section", {
    has: page.getByRole("heading", { name: "APIs", exact: true }),
  });
  const names = await apis.locator("td:first-child").allTextContents();
  assert.deepEqual(names.sort(), ["Billing", "Shop", "Support", "Tracker"]);
  if (process.env.SCREENSHOT) await page.screenshot({ path: process.env.SCREENSHOT });
});

test("the keyboard finds a field, and a reference leads to another API", async (context) => {
  const page = await open(context, ...examples);
  await page.keyboard.press("/");
  await page.keyboard.type("support invoice_id");
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await titled(page, "/tickets");
  await page.locator(".found").getByRole("link", { name: "Billing /invoices" }).click();
  await titled(page, "/invoices");
  await page.locator("svg a", { hasText: "/orders/{orderId}" }).click();
  await titled(page, "/orders/{orderId}");
  await page.goBack();
  await titled(page, "/invoices");
});

test("the register is filtered, and its link keeps the filters", async (context) => {
  const page = await open(context, ...examples);
  await page.getByRole("link", { name: "Personal data", exact: true }).click();
  await page.getByLabel("Kind").selectOption("EMAIL");
  await page.getByLabel("Reach").selectOption("expandable");
  await page.reload();
  await titled(page, "1 place in 1 call");
  assert.match(await page.locator("tbody").textContent(), /\/payments.*invoice\.email/);
  await page.getByLabel("Path or field").fill("absent");
  await titled(page, "Nothing fits these filters");
});

test("a search finds personal data that is in no dataset", async (context) => {
  const page = await open(context, ...examples);
  await page.getByRole("searchbox").fill("iban");
  await page.keyboard.press("Enter");
  await titled(page, "1 place in 1 call");
});

test("an entity lists its APIs with the grounds", async (context) => {
  const page = await open(context, ...examples);
  await page.getByRole("link", { name: "Customer", exact: true }).click();
  await titled(page, "Customer");
  assert.match(await page.locator("tbody").textContent(), /^Shop.*Support.*Score .*email/);
});

test("it is light or dark as the system is, until the button is pressed", async (context) => {
  const page = await open(context, ...examples);
  const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  const light = await background();
  await page.emulateMedia({ colorScheme: "dark" });
  assert.notEqual(await background(), light);
  await page.getByRole("button", { name: "light and dark" }).click();
  assert.equal(await background(), light);
});

test("markup in a document stays text", async (context) => {
  const markup = `</script><!--<script><img src=x onerror="document.title='run'"><b>&amp;`;
  const schema = { properties: { [`${markup} email`]: { type: "string", description: markup } } };
  const responses = { 200: { content: { "application/json": { schema } } } };
  const paths = { [`/${markup}`]: { get: { tags: [markup], summary: markup, responses } } };
  const spec = join(folder, "api.json");
  const info = { title: markup, description: markup };
  writeFileSync(spec, JSON.stringify({ openapi: "3.1.0", info, paths }));
  const page = await open(context, spec, "--title", markup);
  for (const name of [markup, `/${markup}`, "Every place in its calls"]) {
    await page.getByRole("main").getByRole("link", { name, exact: true }).click();
    await titled(page, name.startsWith("Every") ? "Personal data" : name);
    assert.equal(await page.locator("img, b").count(), 0);
    if (name.startsWith("/<"))
      assert.deepEqual(await page.locator(".prose").allTextContents(), [markup, markup]);
  }
  assert.equal(await page.title(), `Personal data · ${markup}`);
});
