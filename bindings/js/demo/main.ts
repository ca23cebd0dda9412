import { loadScree, type World } from "scree-physics";

import { Spheres } from "./spheres.js";
import { Stage } from "./stage.js";
import { Tray } from "./tray.js";

declare global {
    interface Window {
        /** To play with in the console. */
        world?: World;
    }
}

function element(id: string): HTMLElement {
    const found = document.getElementById(id);
    if (!found) throw new Error(`the page has no #${id}`);
    return found;
}

function countFromAddress(): number {
    const count = Number(new URLSearchParams(location.search).get("spheres") ?? 30_000);
    if (Number.isInteger(count) && count >= 1 && count <= 1_000_000) return count;
    throw new Error("spheres: must be a whole number from 1 to 1000000");
}

function listen(canvas: HTMLCanvasElement, stage: Stage, tray: Tray): void {
    canvas.addEventListener("pointermove", (event) => {
        const point = stage.pick(event);
        if (point) tray.steer(point);
    });
    canvas.addEventListener("click", (event) => {
        const point = stage.pick(event);
        if (point) tray.blast(point);
    });
}

/** Updates the world, and shows a running mean of what a step costs. */
function makeUpdater(world: World): (now: number) => void {
    let last: number | undefined;
    let cost = 0;
    return (now) => {
        const start = performance.now();
        const { steps } = world.update((now - (last ?? now)) / 1000);
        last = now;
        if (steps > 0) cost += 0.1 * ((performance.now() - start) / steps - cost);
        const { spheres, awake } = world.getStats();
        element("spheres").textContent = spheres.toLocaleString("en");
        element("awake").textContent = awake.toLocaleString("en");
        element("cost").textContent = cost.toFixed(1);
    };
}

async function main(): Promise<void> {
    const canvas = element("view") as HTMLCanvasElement;
    const tray = new Tray(await loadScree(), countFromAddress());
    const stage = new Stage(canvas);
    const spheres = new Spheres(tray.count);
    stage.scene.add(spheres);

    const pour = (): void => {
        tray.pour();
        spheres.paint(tray.world);
    };
    pour();
    element("pour").addEventListener("click", pour);
    listen(canvas, stage, tray);
    window.world = tray.world;

    const update = makeUpdater(tray.world);
    requestAnimationFrame(function frame(now) {
        update(now);
        spheres.follow(tray.world);
        stage.draw(tray.world);
        requestAnimationFrame(frame);
    });
}

main().catch((error: unknown) => {
    element("fault").textContent = String(error);
});
