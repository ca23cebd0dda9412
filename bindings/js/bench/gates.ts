// Speed counts only where these checks of quality hold.
import { Cells, distance } from "./cells.js";
import { RADIUS, type Measure, type Scene, type State } from "./scenes.js";

/** Energy is over that at the start, overlaps are over the radius, and speed is the RMS. */
export type Quality = Record<Measure | "escaped" | "stuck" | "dropped", number>;

export function mean(values: number[]): number {
    return values.reduce((sum, value) => sum + value, 0) / Math.max(values.length, 1);
}

export function percentile(values: number[], fraction: number): number {
    return (
        Float64Array.from(values)
            .sort()
            .at(Math.floor((values.length - 1) * fraction)) ?? 0
    );
}

function meanSquaredSpeed(velocities: Float32Array): number {
    return 3 * mean(Array.from(velocities, (v) => v * v));
}

/** A sphere is stuck if it has not moved since `earlier`. */
export function measure(
    scene: Scene,
    earlier: Float32Array,
    state: State,
    dropped: number,
): Quality {
    const { room } = scene;
    const { positions, velocities } = state;
    const cells = new Cells(positions);
    const overlaps: number[] = [];
    const heights: number[] = [];
    let stuck = 0;
    for (let i = 0; i < scene.count; i++) {
        const [x, y, z] = positions.subarray(3 * i, 3 * i + 3);
        const isInRoom =
            Math.abs(x) <= room.x && Math.abs(y - room.y) <= room.y && Math.abs(z) <= room.z;
        if (!isInRoom || !velocities.subarray(3 * i, 3 * i + 3).every(Number.isFinite)) continue;
        heights.push(y);
        overlaps.push(...cells.closeDistances(i).map((apart) => 2 - apart / RADIUS));
        cells.add(i);
        if (distance(positions, i, earlier, i) < 1e-4) stuck++;
    }
    return {
        energy: meanSquaredSpeed(velocities) / meanSquaredSpeed(scene.velocities),
        overlap: mean(overlaps),
        p99: percentile(overlaps, 0.99),
        speed: Math.sqrt(meanSquaredSpeed(velocities)),
        height: mean(heights),
        escaped: scene.count - heights.length,
        stuck,
        dropped,
    };
}

const FAULTS = ["escaped", "stuck", "dropped"] as const;

function limitsOf({ gate }: Scene): [Measure, [number, number]][] {
    return Object.entries(gate) as [Measure, [number, number]][];
}

export function holds(scene: Scene, quality: Quality): boolean {
    return (
        FAULTS.every((fault) => quality[fault] === 0) &&
        limitsOf(scene).every(
            ([name, [low, high]]) => quality[name] >= low && quality[name] <= high,
        )
    );
}

export function describe(scene: Scene, quality: Quality): string {
    const figures = limitsOf(scene).map(([name]) =>
        name === "overlap" || name === "p99"
            ? `${name} ${(100 * quality[name]).toFixed(1)}%`
            : `${name} ${quality[name].toFixed(3)}`,
    );
    const faults = FAULTS.filter((fault) => quality[fault]).map(
        (fault) => `${quality[fault]} ${fault}`,
    );
    return [holds(scene, quality) ? "holds" : "FAILS", ...figures, ...faults].join(", ");
}
