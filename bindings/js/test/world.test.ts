import assert from "node:assert/strict";
import { test } from "node:test";

import {
    Cause,
    EventType,
    Falloff,
    LodLimit,
    Phase,
    Preset,
    ResultCode,
    Shape,
} from "scree-physics";

import {
    assertFails,
    assertNear,
    goldenHash,
    makePit,
    run,
    scree,
    weightlessWorld,
    xyz,
} from "./support.js";

test("update runs the steps that fit, and a sphere falls by the formula", () => {
    const world = scree.createWorld({ timestep: 1 / 64, gravity: xyz(0, -8, 0) });
    const ball = world.spheres.spawn();
    assert.deepEqual(world.update(2.5 / 64), {
        steps: 2,
        blend: 0.5,
        seconds: 2.5 / 64,
        discarded: 0,
    });
    assertNear(world.bodies.get(ball, "velocity").y, (-8 * 2) / 64);
    assert.equal(world.getStats().step, 2n);
    world.shiftOrigin(xyz(5, 0, 0));
    assert.equal(world.bodies.get(ball, "position").x, -5);
    world.clear();
    assert.equal(world.getStats().spheres, 0);
});

test("settings, sources, layers, tiers and viewers come back as they were given", () => {
    const { settings } = scree.createWorld({ substeps: 3 });
    const before = settings.get();
    const map = { min: xyz(-1, -2, -3), max: xyz(1, 2, 3) };
    settings.set({ sleep: false, map });
    assert.deepEqual(settings.get(), { ...before, substeps: 3, sleep: false, map, hasMap: true });
    settings.set(before);
    assert.deepEqual(settings.get(), before);

    const sources = [{ position: xyz(1, 2, 3), radius: 4, strength: 5 }];
    settings.setGravitySources(sources);
    assert.deepEqual(settings.getGravitySources(), sources);
    settings.setLayerMatrix(1, 4, false);
    assert.equal(settings.getLayerMatrix(4), ~1 >>> 0);
    const viewers = [{ position: xyz(1, 2, 3), forward: xyz(0, 0, 1) }];
    settings.setViewers(viewers);
    assert.deepEqual(settings.getViewers(), viewers);

    settings.setTiers([
        { range: 30 },
        { preset: Preset.Budget, stepEvery: 4, pairsPerBody: [9, 8, 7] },
    ]);
    const [near, far] = settings.getTiers();
    assert.deepEqual([near.range, near.contactsPerBody[0]], [30, LodLimit.CapNone]);
    assert.deepEqual([far.stepEvery, far.pairsPerBody], [4, [9, 8, 7]]);
    assert.ok(far.contactsPerBody[0] > 0);
});

test("forces and impulses follow Newton's laws", () => {
    const world = weightlessWorld();
    const position = Float32Array.of(0, 0, 0, 10, 0, 0, 20, 0, 0, 30, 0, 0);
    const [a, b, c, d] = world.spheres.spawnMany(4, { mass: 2, radius: 1 }, { position });
    const inertia = 0.4 * 2;
    world.forces.applyImpulse(a, xyz(0, 4, 0), { point: xyz(1, 0, 0) });
    world.forces.applyForce([b, c], Float32Array.of(60, 0, 0, 0, 0, 120));
    world.forces.applyTorque(b, xyz(60, 0, 0));
    world.forces.applyAngularImpulse(c, xyz(0, 2, 0));
    const push = { position: xyz(30, -2, 0), radius: 3, strength: 6, falloff: Falloff.None };
    assert.equal(world.forces.applyRadialPush(push), 1);
    world.step();
    const velocities = [0, 2, 0, 0.5, 0, 0, 0, 0, 1, 0, 3, 0];
    const spins = [0, 0, 4, 1, 0, 0, 0, 2, 0, 0, 0, 0];
    world.bodies.getMany([a, b, c, d], "velocity").forEach((v, i) => assertNear(v, velocities[i]));
    world.bodies.getMany([a, b, c, d], "spin").forEach((v, i) => assertNear(v, spins[i] / inertia));
});

test("queries agree with brute force, past the first buffer's size", () => {
    const { bodies, queries } = makePit();
    const centre = xyz(1, 7, -2);
    const gaps = Array.from(bodies.getGroup({}, "id"), (body) => {
        const { x, y, z } = bodies.get(body, "position");
        return { body, gap: Math.hypot(x - centre.x, y - centre.y, z - centre.z) - 0.5 };
    });
    const close = gaps
        .filter(({ gap }) => gap <= 6.5)
        .sort((a, b) => a.gap - b.gap)
        .map(({ body }) => body);
    const [range, filter] = [{ position: centre, radius: 6.5 }, { kinds: 1 }];
    assert.ok(close.length > 256);
    assert.deepEqual(
        queries.overlapBall(range, filter).map(({ body }) => body),
        close,
    );
    assert.deepEqual(
        queries.nearest(range, 3, filter).map(({ body }) => body),
        close.slice(0, 3),
    );
    assert.equal(
        queries.overlapBox({ position: centre, halfExtents: xyz(20, 20, 20) }, filter).length,
        1000,
    );
});

test("casts hit where geometry says", () => {
    const { spheres, queries } = weightlessWorld();
    const ids = spheres.spawnMany(2, { layer: 4 }, { position: Float32Array.of(5, 0, 0, 8, 0, 0) });
    const line = { start: xyz(0, 0, 0), end: xyz(10, 0, 0) };
    assert.deepEqual(
        queries.castAll(line).map((hit) => [hit.body, hit.distance]),
        [
            [ids[0], 4.5],
            [ids[1], 7.5],
        ],
    );
    assert.equal(queries.cast({ ...line, radius: 1 }, { ignore: ids[0] })?.distance, 6.5);
    assert.equal(queries.cast(line, { mask: 1 }), null);

    const hits = queries.castMany(Float32Array.of(0, 0, 0, 0, 9, 0, 0, 12, 0, 0, 0, 0, 0, 0.5));
    assert.deepEqual(hits.body, BigUint64Array.of(0n, ids[1]));
    assert.deepEqual(hits.distance, Float32Array.of(0, 3));
    assert.deepEqual(hits.point, Float32Array.of(0, 0, 0, 8.5, 0, 0));
    assert.deepEqual(hits.layer, Uint32Array.of(0, 4));
});

test("events name what entered and what was destroyed", () => {
    const world = scree.createWorld({ killBounds: { min: xyz(-9, -9, -9), max: xyz(9, 9, 9) } });
    const trigger = world.colliders.spawn({ shape: Shape.Box, trigger: true });
    const ball = world.spheres.spawn({ entity: 7n });
    const doomed = world.spheres.spawnMany(600, { radius: 0, position: xyz(0, 20, 0) }, {});
    world.step();
    const entered = world
        .getEvents(EventType.Enter)
        .map(({ body, other, entity }) => [body, other, entity]);
    assert.deepEqual(entered, [[ball, trigger, 7n]]);
    const destroyed = world.getEvents(EventType.Destroyed).map(({ body, cause }) => [body, cause]);
    assert.deepEqual(
        destroyed,
        Array.from(doomed, (id) => [id, Cause.KillBounds]),
    );
});

test("detect finds contacts and moves nothing", () => {
    const world = scree.createWorld();
    const position = Float32Array.of(0, 0, 0, 0.75, 0, 0);
    const ids = world.spheres.spawnMany(2, {}, { position });
    world.detect();
    assert.deepEqual(
        world.getContacts().map(({ depth }) => depth),
        [0.25],
    );
    world.finishStep();
    assert.deepEqual(world.bodies.getMany(ids, "position"), position);
    assert.equal(world.getStats().step, 1n);
});

test("snapshots continue to the golden hash", () => {
    const world = makePit();
    run(world, 40);
    const reuse = new Uint8Array(1 << 22);
    const [snapshot, portable] = [world.snapshots.save(reuse), world.snapshots.savePortable()];
    assert.equal(snapshot.buffer, reuse.buffer);
    assert.equal(world.snapshots.save(new Uint8Array(1)).length, snapshot.length);
    run(world, 5);
    world.snapshots.forgetBefore(40n);
    world.snapshots.restore(snapshot);
    const other = scree.createWorld();
    other.snapshots.loadPortable(portable);
    for (const each of [world, other]) {
        run(each, 20);
        assert.equal(each.hash(), goldenHash());
    }
    assertFails(
        () => other.snapshots.loadPortable(portable.subarray(0, 500)),
        ResultCode.ErrorFormat,
        /snapshot/,
    );
});

test("systems run in order, and can be replaced and removed", () => {
    const world = weightlessWorld();
    const calls: string[] = [];
    world.systems.add("late", ({ step }) => calls.push(`late ${step}`), { phase: Phase.AfterStep });
    world.systems.add("early", () => calls.push("replaced"));
    world.systems.add("early", ({ step }) => calls.push(`early ${step}`));
    world.step();
    world.systems.remove("late");
    world.step();
    assert.deepEqual(calls, ["early 1", "late 1", "early 2"]);
});

test("what a system throws comes out of the completed step, and troubles no other system", () => {
    const world = weightlessWorld();
    const fault = new RangeError("the game's own");
    world.systems.add("faulty", () => {
        throw fault;
    });
    world.systems.add("sound", () => {
        assertFails(() => world.step(), ResultCode.ErrorPhase, /not allowed/);
        assertFails(() => world.dispose(), ResultCode.ErrorPhase, /not allowed/);
        world.spheres.spawn();
    });
    assert.throws(
        () => world.step(),
        (error) => error === fault,
    );
    assert.throws(
        () => world.update(0.02),
        (error) => error === fault,
    );
    world.systems.remove("faulty");
    world.step();
    assert.deepEqual([world.getStats().step, world.bodies.count()], [3n, 3]);
});
