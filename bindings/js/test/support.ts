import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";

import { loadScree, ScreeError, Shape, type Scree, type Vec3, type World } from "scree-physics";

export const scree = await loadScree();

export function xyz(x: number, y: number, z: number): Vec3 {
    return { x, y, z };
}

export function weightlessWorld(library: Scree = scree): World {
    return library.createWorld({ gravity: xyz(0, 0, 0) });
}

export function run(world: World, steps: number): void {
    for (let step = 0; step < steps; step++) world.step();
}

/** The scene `pit` of the golden hashes, before its 60 steps. */
export function makePit(library: Scree = scree): World {
    const world = library.createWorld();
    world.colliders.spawn({
        shape: Shape.Box,
        inside: true,
        position: xyz(0, 15, 0),
        halfExtents: xyz(8, 15, 8),
    });
    world.spheres.fill(1000, {}, { min: xyz(-8, 0, -8), max: xyz(8, 16, 8) }, 1n);
    return world;
}

export function goldenHash(): bigint {
    assert.ok(process.env.SCREE_SOURCE, "SCREE_SOURCE must name the checkout");
    const hashes = readFileSync(join(process.env.SCREE_SOURCE, "tests/golden/hashes.txt"), "utf8");
    const line = /^pit (\w+)/m.exec(hashes);
    assert.ok(line);
    return BigInt(`0x${line[1]}`);
}

export function assertNear(actual: number, expected: number, tolerance = 1e-4): void {
    assert.ok(
        Math.abs(actual - expected) <= tolerance,
        `${actual} is not ${expected} ± ${tolerance}`,
    );
}

export function assertFails(call: () => unknown, code: number, message: RegExp): void {
    assert.throws(call, (error) => {
        assert.ok(error instanceof ScreeError, String(error));
        assert.match(error.message, message);
        assert.equal(error.code, code);
        return true;
    });
}
