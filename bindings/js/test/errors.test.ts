import assert from "node:assert/strict";
import { test } from "node:test";

import { ResultCode, Shape } from "scree-physics";

import { assertFails, scree, weightlessWorld, xyz } from "./support.js";

/** What plain JavaScript could pass. */
function untyped(value: unknown): never {
    return value as never;
}

test("errors carry the library's codes and messages", () => {
    const { spheres, bodies, colliders } = scree.createWorld({ maxBodies: 2 });
    assertFails(() => spheres.spawn({ radius: -1 }), ResultCode.ErrorArgument, /radius.*-1/);
    assertFails(
        () => spheres.spawnMany(2, {}, { mass: Float32Array.of(1, NaN) }),
        ResultCode.ErrorArgument,
        /mass\[1\]/,
    );
    assertFails(() => spheres.spawnMany(3, {}, {}), ResultCode.ErrorCapacity, /max_bodies/);
    assertFails(() => bodies.get(99n, "mass"), ResultCode.ErrorStaleId, /id/);
    assertFails(
        () => colliders.spawn({ shape: Shape.Mesh }),
        ResultCode.ErrorArgument,
        /vert|triangle/,
    );
    assertFails(() => scree.createWorld({ substeps: 0 }), ResultCode.ErrorArgument, /substeps/);
    assert.equal(bodies.count({ kinds: 31 }), 0);
});

test("wrong types, lengths and names are refused by name, and change nothing", () => {
    const world = weightlessWorld();
    const { spheres, bodies, colliders, forces, queries, settings } = world;
    const ids = spheres.spawnMany(2, {}, {});
    const floats = (length: number): Float32Array => new Float32Array(length);
    const before = world.hash();
    const cases: [() => unknown, RegExp][] = [
        [() => spheres.spawn(untyped({ raduis: 1 })), /^raduis: is not a member of SphereDef$/],
        [() => spheres.spawn(untyped({ size: 4 })), /^size: is not a member/],
        [() => spheres.spawn(untyped({ toString: 4 })), /^toString: is not a member/],
        [() => spheres.spawn(untyped(null)), /must be an object, got null/],
        [() => spheres.spawn({ radius: untyped("1") }), /^radius: must be a number, got "1"$/],
        [() => spheres.spawn({ position: untyped([1, 2, 3]) }), /^position\.x: must be a number/],
        [() => spheres.spawn({ rotates: untyped("no") }), /^rotates: must be true or false/],
        [() => spheres.spawn({ layer: 1.5 }), /^layer: must be an integer/],
        [() => spheres.spawn({ entity: -1n }), /^entity: must be an unsigned .* got -1n$/],
        [() => spheres.spawnMany(-1, {}, {}), /^count: /],
        [() => spheres.spawnMany(2, {}, { position: floats(5) }), /^position: .* 2 × 3, got 5$/],
        [
            () => spheres.spawnMany(1, {}, { mass: untyped(new Float64Array(1)) }),
            /got Float64Array/,
        ],
        [() => spheres.spawnMany(1, {}, untyped({ positions: floats(3) })), /got "positions"/],
        [() => bodies.get(untyped(1), "mass"), /^id: must be an unsigned 64-bit bigint, got 1$/],
        [() => bodies.getMany(ids, "position", floats(5)), /^into: .* at least 2 × 3/],
        [() => bodies.getMany(untyped(ids[0]), "mass"), /^ids: must be a BigUint64Array/],
        [() => bodies.destroyMany(untyped(undefined)), /^ids: must be a BigUint64Array/],
        [() => bodies.findEntities(untyped(null)), /^entities: must be a BigUint64Array/],
        [() => bodies.setMany(ids, "mass", untyped([1, 2])), /^mass: must be a Float32Array/],
        [() => bodies.setGroup({}, "mass", floats(3)), /^mass: its length must be 2 × 1/],
        [() => bodies.destroyGroup(untyped({ layer: 2 })), /^layer: is not a member of Group/],
        [() => bodies.declareColumn("a\0b", Uint8Array), /^name: /],
        [() => colliders.spawn(untyped({})), /^shape: /],
        [() => colliders.spawn({ shape: Shape.Mesh, vertices: floats(4) }), /multiple of 3, got 4/],
        [
            () =>
                colliders.spawn({
                    shape: Shape.Heightfield,
                    columns: 9,
                    rows: 9,
                    heights: floats(4),
                }),
            /^heights: .* 9 × 9, got 4$/,
        ],
        [() => forces.applyImpulse(ids, floats(3)), /^impulse: its length must be 2 × 3/],
        [() => forces.applyForce(ids, xyz(1, 0, 0), untyped({ at: 1 })), /^at: is not a member/],
        [() => queries.castMany(floats(6)), /^casts: .* multiple of 7/],
        [() => settings.setTiers([{ pairsPerBody: [1] }]), /^pairsPerBody: must be an array of 3/],
        [() => world.update(untyped(undefined)), /^seconds: must be a number/],
        [
            () => world.exportInstances(floats(8), { fields: { spin: floats(3) } }),
            /^spin: .* least/,
        ],
        [() => world.exportInstances(floats(8), { layout: 9 }), /^layout: /],
    ];
    for (const [call, message] of cases) assertFails(call, ResultCode.ErrorArgument, message);
    assert.equal(world.hash(), before);
});

test("a disposed world refuses every call but dispose", () => {
    const world = weightlessWorld();
    const { spheres } = world;
    world.dispose();
    world.dispose();
    assertFails(() => world.step(), ResultCode.ErrorArgument, /disposed/);
    assertFails(() => spheres.spawn(), ResultCode.ErrorArgument, /disposed/);
});
