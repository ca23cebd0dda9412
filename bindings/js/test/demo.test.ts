// Builds the page with a bundler, as a game would, and uses it in headless Chromium.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";

import { chromium, type Page } from "playwright-core";
import { build, preview } from "vite";

import { goldenHash, makePit, run } from "./support.js";

const root = fileURLToPath(new URL("../../demo", import.meta.url));
const [WIDTH, HEIGHT] = [1280, 720];

function findChromium(): string {
    const onPath = (process.env.PATH ?? "")
        .split(delimiter)
        .map((folder) => join(folder, "chromium"));
    const found = process.env.CHROMIUM ?? onPath.find((path) => existsSync(path));
    assert.ok(found, "there is no chromium on PATH; install it, or set CHROMIUM");
    return found;
}

await build({ root, logLevel: "error" });
const server = await preview({ root, logLevel: "error", preview: { host: "127.0.0.1", port: 0 } });
after(() => server.close());
const browser = await chromium.launch({
    executablePath: findChromium(),
    args: ["--disable-quic", "--disable-background-networking", "--enable-unsafe-swiftshader"],
});
after(() => browser.close());

/** The page's clock stands still, so that a slow machine draws the same frames as a fast one. */
async function open(query: string, faults: string[]): Promise<Page> {
    const page = await browser.newPage({ viewport: { width: WIDTH, height: HEIGHT } });
    page.setDefaultTimeout(300_000);
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    await page.clock.install({ time: 0 });
    await page.clock.pauseAt(3_600_000);
    await page.goto(`${server.resolvedUrls?.local[0] ?? ""}${query}`);
    await page.locator("#fault:not(:empty), canvas[width]").waitFor();
    return page;
}

/** Runs steps without drawing them, which takes long without a graphics card. */
function step(page: Page, steps: number): Promise<number[]> {
    return page.evaluate((count) => {
        for (let i = 0; i < count; i++) window.world?.step();
        return Array.from(window.world?.bodies.getGroup({}, "position") ?? []);
    }, steps);
}

/** Draws a frame, and returns the share of vivid pixels in each quarter of it, from the left. */
async function look(page: Page, name: string): Promise<number[]> {
    await page.clock.runFor(17);
    const picture = await page.screenshot({ path: join(root, `../../${name}.png`) });
    return page.evaluate(async (base64) => {
        const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
        const image = await createImageBitmap(new Blob([bytes]));
        const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
        context?.drawImage(image, 0, 0);
        return [0, 1, 2, 3].map((quarter) => {
            const width = image.width / 4;
            const data = context?.getImageData(quarter * width, 0, width, image.height).data ?? [];
            let vivid = 0;
            for (let i = 0; i < data.length; i += 4) {
                const channels = [data[i], data[i + 1], data[i + 2]];
                if (Math.max(...channels) - Math.min(...channels) > 60) vivid++;
            }
            return vivid / (width * image.height);
        });
    }, picture.toString("base64"));
}

function countMoved(before: number[], now: number[], side: 1 | -1): number {
    return before.filter(
        (x, i) =>
            i % 3 === 0 && side * x > 4 && Math.hypot(now[i] - x, now[i + 2] - before[i + 2]) > 0.5,
    ).length;
}

test("the page draws 30,000 spheres, which the pointer pushes and a click blasts", async () => {
    const faults: string[] = [];
    const page = await open("", faults);
    const settled = await step(page, 150);
    for (const share of await look(page, "settled")) assert.ok(share > 0.15, `${share} is vivid`);
    assert.equal(await page.textContent("#spheres"), "30,000");

    await page.mouse.move(0.78 * WIDTH, 0.62 * HEIGHT);
    const pushed = await step(page, 30);
    assert.ok(countMoved(settled, pushed, 1) > 200);
    assert.ok(countMoved(settled, pushed, -1) < 20);

    await page.mouse.click(0.33 * WIDTH, 0.45 * HEIGHT);
    const blasted = await step(page, 22);
    assert.ok(blasted.filter((y, i) => i % 3 === 1 && y > 2 && blasted[i - 1] < 0).length > 200);
    await look(page, "pushed");

    await page.getByRole("button").dispatchEvent("click");
    const poured = await step(page, 0);
    assert.equal(poured.filter((y, i) => i % 3 === 1 && y > 1.8).length, 30_000);
    assert.deepEqual(faults, []);
    await page.close();
});

test("a browser continues a snapshot from Node to the golden hash", async () => {
    const page = await open("?spheres=100", []);
    const pit = makePit();
    run(pit, 20);
    const hash = await page.evaluate((snapshot) => {
        window.world?.snapshots.loadPortable(snapshot);
        for (let i = 20; i < 60; i++) window.world?.step();
        return window.world?.hash();
    }, pit.snapshots.savePortable());
    assert.equal(hash, goldenHash());
    await page.close();
});

test("the page shows why it cannot start", async () => {
    const page = await open("?spheres=many", []);
    assert.match((await page.textContent("#fault")) ?? "", /spheres: must be a whole number/);
    await page.close();
});
