import assert from "node:assert/strict";
import { test } from "node:test";

import { rapierEngine, screeEngine } from "../bench/engines.js";
import { holds, mean, measure, type Quality } from "../bench/gates.js";
import { race } from "../bench/race.js";
import { gas, pile, type State } from "../bench/scenes.js";
import { assertNear } from "./support.js";

test("the gates measure overlap as brute force does", () => {
    const scene = pile(400);
    const positions = scene.positions.map((value) => 0.9 * value);
    const overlaps: number[] = [];
    for (let i = 0; i < positions.length; i += 3) {
        for (let j = 0; j < i; j += 3) {
            const apart = Math.hypot(...[0, 1, 2].map((k) => positions[i + k] - positions[j + k]));
            if (apart < 1) overlaps.push((1 - apart) / 0.5);
        }
    }
    assert.ok(overlaps.length > 100);
    assertNear(
        measure(scene, scene.positions, { ...scene, positions }, 0).overlap,
        mean(overlaps),
        1e-9,
    );
});

test("the gates catch lost energy, escapes, NaN, stillness and dropped work", () => {
    const scene = gas(200);
    const earlier = scene.positions.map((value) => value + 1);
    const judge = (change: Partial<State>): Quality =>
        measure(scene, earlier, { ...scene, ...change }, 0);
    assert.ok(holds(scene, judge({})));
    for (const quality of [
        judge({ velocities: scene.velocities.map((value) => 0.98 * value) }),
        judge({ positions: scene.positions.map((value, i) => (i ? value : 99)) }),
        judge({ positions: scene.positions.map((value, i) => (i ? value : NaN)) }),
        measure(scene, scene.positions, scene, 0),
        measure(scene, earlier, scene, 1),
    ]) {
        assert.ok(!holds(scene, quality));
    }
});

test("scree and Rapier run the same scene", async () => {
    const scene = pile(180);
    const peer = await rapierEngine("rapier3d-compat");
    const [ours, theirs] = race(scene, await screeEngine(), [peer], false);
    assert.deepEqual([ours.quality.escaped, theirs.quality.escaped], [0, 0]);
    assertNear(ours.quality.height, theirs.quality.height, 1);
});
