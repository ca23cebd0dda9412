// The native benchmark's gas and pile: starting states that every engine builds alike.
import type { Vec3 } from "scree-physics";

import { Cells } from "./cells.js";

export const RADIUS = 0.5;
export const TIMESTEP = 1 / 60;
export const TIMED_STEPS = 60;

export type Measure = "energy" | "overlap" | "p99" | "speed" | "height";

export interface State {
    positions: Float32Array;
    velocities: Float32Array;
}

export interface Scene extends State {
    name: string;
    count: number;
    /** Half extents. The floor is at y = 0, and its middle at the origin. */
    room: Vec3;
    gravity: number;
    friction: number;
    restitution: number;
    warmSteps: number;
    /** The first steps cost what later ones do, and no sphere ever stops. */
    isSteady: boolean;
    gate: Partial<Record<Measure, [low: number, high: number]>>;
}

export function makeRandom(seed: bigint): (low: number, high: number) => number {
    let state = seed;
    return (low, high) => {
        state = BigInt.asUintN(64, state * 6364136223846793005n + 1442695040888963407n);
        return low + ((high - low) * Number(state >> 40n)) / 2 ** 24;
    };
}

/** Each sphere takes the first free place that it draws, so their order says nothing of place. */
export function gas(count: number): Scene {
    const random = makeRandom(1n);
    const half = Math.cbrt((count * (4 / 3) * Math.PI * RADIUS ** 3) / 0.1) / 2;
    const reach = half - RADIUS;
    const positions = new Float32Array(3 * count);
    const velocities = new Float32Array(3 * count);
    const cells = new Cells(positions);
    for (let i = 0; i < count; i++) {
        const y = random(-1, 1);
        const angle = random(0, 2 * Math.PI);
        const across = 5 * Math.sqrt(1 - y * y);
        velocities.set([across * Math.cos(angle), 5 * y, across * Math.sin(angle)], 3 * i);
        do {
            positions.set(
                [random(-reach, reach), half + random(-reach, reach), random(-reach, reach)],
                3 * i,
            );
        } while (cells.closeDistances(i).length > 0);
        cells.add(i);
    }
    return {
        name: "gas",
        count,
        positions,
        velocities,
        room: { x: half, y: half, z: half },
        gravity: 0,
        friction: 0,
        restitution: 1,
        warmSteps: 60,
        isSteady: true,
        gate: { energy: [0.97, 1.01], overlap: [0, 0.1] },
    };
}

/** Twenty layers, in shuffled order. */
export function pile(count: number): Scene {
    const random = makeRandom(3n);
    const pitch = 1.1;
    const perLayer = Math.ceil(count / 20);
    const columns = Math.ceil(Math.sqrt(perLayer));
    const room = {
        x: (columns * pitch) / 2,
        y: 12,
        z: (Math.ceil(perLayer / columns) * pitch) / 2,
    };
    const along = (index: number): number =>
        (Math.floor(index) + 0.5) * pitch + random(-0.04, 0.04);
    const places = Array.from({ length: count }, (_, i) => [
        along((i % perLayer) % columns) - room.x,
        along(i / perLayer),
        along((i % perLayer) / columns) - room.z,
    ]);
    for (let i = count - 1; i > 0; i--) {
        const other = Math.floor(random(0, i + 1));
        [places[i], places[other]] = [places[other], places[i]];
    }
    return {
        name: "pile",
        count,
        positions: Float32Array.from(places.flat()),
        velocities: new Float32Array(3 * count),
        room,
        gravity: 9.81,
        friction: 0.5,
        restitution: 0,
        warmSteps: 300,
        isSteady: false,
        gate: { overlap: [0, 0.02], p99: [0, 0.08], speed: [0, 0.05], height: [6.3, 8] },
    };
}
