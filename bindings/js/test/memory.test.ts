import assert from "node:assert/strict";
import { test } from "node:test";

import { loadScree, ResultCode, type Scree } from "scree-physics";

import { assertFails, goldenHash, makePit, run, weightlessWorld } from "./support.js";

function memorySize(scree: Scree): number {
    return scree.exports.memory.buffer.byteLength;
}

test("arrays survive the growth that bulk calls cause", async () => {
    const scree = await loadScree();
    const world = weightlessWorld(scree);
    const kept: [BigUint64Array, Float32Array, Float32Array][] = [];
    for (const count of [1000, 10_000, 100_000]) {
        const before = memorySize(scree);
        const position = Float32Array.from({ length: 3 * count }, (_, i) => i + count);
        const ids = world.spheres.spawnMany(
            count,
            {},
            { position, velocity: new Float32Array(3 * count) },
        );
        kept.push([ids, position, world.bodies.getMany(ids, "position")]);
        assert.ok(memorySize(scree) > before);
    }
    for (const [ids, given, read] of kept) {
        assert.deepEqual(read, given);
        assert.deepEqual(world.bodies.getMany(ids, "position"), given);
    }
});

test("growth under a running update loses nothing", async () => {
    const scree = await loadScree();
    const world = makePit(scree);
    let counted = 0;
    world.systems.add("grower", () => {
        scree.exports.memory.grow(1);
        counted += world.bodies.getGroup({}, "radius").filter((radius) => radius === 0.5).length;
    });
    assert.equal(world.update(0.04).steps, 2);
    assert.equal(counted, 2000);
});

test("pointers past 2 GiB work, and running out of memory is an error to go on from", async () => {
    const scree = await loadScree();
    const { malloc } = scree.exports;
    for (let block = 0; block < 3; block++) assert.notEqual(malloc(2 ** 30), 0);
    const world = makePit(scree);
    assert.ok(world.pointer >= 2 ** 31);
    assertFails(
        () => world.spheres.spawnMany(2 ** 30, {}, {}),
        ResultCode.ErrorMemory,
        /out of memory/,
    );
    assertFails(
        () => world.spheres.spawnMany(2 ** 27, {}, {}),
        ResultCode.ErrorMemory,
        /out of memory/,
    );
    run(world, 60);
    assert.equal(world.hash(), goldenHash());
    const steps: bigint[] = [];
    world.systems.add("watcher", ({ step }) => steps.push(step));
    world.step();
    assert.deepEqual(steps, [61n]);
    assertFails(
        () => world.spheres.spawnMany(50_000_000, {}, {}),
        ResultCode.ErrorMemory,
        /out of memory/,
    );
    world.step();
    assert.equal(world.bodies.count(), 1000);
});

test("calls, failed calls and disposed worlds leave no memory behind", async () => {
    const scree = await loadScree();
    const play = (): void => {
        const world = makePit(scree);
        world.step();
        world.exportInstances(new Float32Array(40_000));
        world.snapshots.restore(world.snapshots.save());
        assert.throws(() =>
            world.spheres.spawnMany(50_000, {}, { mass: new Float32Array(50_000) }),
        );
        world.dispose();
    };
    for (let round = 0; round < 3; round++) play();
    const before = memorySize(scree);
    for (let round = 0; round < 30; round++) play();
    assert.equal(memorySize(scree), before);
});
