const NONE = -1;

/** A plain hashed grid of points, which shares nothing with the engines. Its cells are 1 wide. */
export class Cells {
    readonly #points: Float32Array;
    readonly #last = new Map<number, number>();
    readonly #previous: Int32Array;

    constructor(points: Float32Array) {
        this.#points = points;
        this.#previous = new Int32Array(points.length / 3);
    }

    #key(index: number, dx: number, dy: number, dz: number): number {
        const cell = (axis: number): number => Math.floor(this.#points[3 * index + axis]);
        return cell(0) + dx + 1024 * (cell(1) + dy + 1024 * (cell(2) + dz));
    }

    add(index: number): void {
        const key = this.#key(index, 0, 0, 0);
        this.#previous[index] = this.#last.get(key) ?? NONE;
        this.#last.set(key, index);
    }

    /** The distances under 1 from a point to those that were added. */
    closeDistances(index: number): number[] {
        const distances: number[] = [];
        for (let around = 0; around < 27; around++) {
            const key = this.#key(
                index,
                (around % 3) - 1,
                (Math.floor(around / 3) % 3) - 1,
                Math.floor(around / 9) - 1,
            );
            for (
                let other = this.#last.get(key) ?? NONE;
                other !== NONE;
                other = this.#previous[other]
            ) {
                const apart = distance(this.#points, index, this.#points, other);
                if (apart < 1) distances.push(apart);
            }
        }
        return distances;
    }
}

export function distance(a: Float32Array, i: number, b: Float32Array, j: number): number {
    return Math.hypot(
        a[3 * i] - b[3 * j],
        a[3 * i + 1] - b[3 * j + 1],
        a[3 * i + 2] - b[3 * j + 2],
    );
}
