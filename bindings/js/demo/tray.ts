// The physics of the page: a tray of spheres, and a ball that ploughs through them.
import { Motion, Shape, type Id, type Scree, type Vec3, type World } from "scree-physics";

export const HALF_WIDTH = 16;
export const HALF_DEPTH = 10;
export const PLOUGH_RADIUS = 1.3;

const CEILING = 30;
const PLOUGH_HEIGHT = 0.35;
const PLOUGH_SPEED = 22;

function clamp(value: number, reach: number): number {
    return Math.max(-reach, Math.min(reach, value));
}

export class Tray {
    readonly world: World;
    readonly count: number;
    readonly #plough: Id;

    constructor(scree: Scree, count: number) {
        this.count = count;
        this.world = scree.createWorld({ maxStepsPerUpdate: 2 });
        this.world.colliders.spawn({
            shape: Shape.Box,
            inside: true,
            position: { x: 0, y: CEILING / 2, z: 0 },
            halfExtents: { x: HALF_WIDTH, y: CEILING / 2, z: HALF_DEPTH },
        });
        this.#plough = this.world.colliders.spawn({
            shape: Shape.Sphere,
            motion: Motion.Kinematic,
            radius: PLOUGH_RADIUS,
            position: { x: 0, y: PLOUGH_HEIGHT, z: 0 },
        });
    }

    /** Replaces the spheres with new ones in the air. Any count makes a bed of the same depth. */
    pour(): void {
        const radius = Math.min(0.4, Math.cbrt(60 / this.count));
        this.world.bodies.destroyGroup({});
        this.world.spheres.fill(
            this.count,
            { radius, restitution: 0.2, rollingResistance: 0.08 },
            {
                min: { x: -HALF_WIDTH, y: 1.8, z: -HALF_DEPTH },
                max: { x: HALF_WIDTH, y: 5, z: HALF_DEPTH },
            },
        );
    }

    /** Sends the plough along the floor toward a point. */
    steer(toward: Vec3): void {
        const from = this.world.bodies.get(this.#plough, "position");
        const x = clamp(toward.x, HALF_WIDTH - 1.5 * PLOUGH_RADIUS);
        const z = clamp(toward.z, HALF_DEPTH - 1.5 * PLOUGH_RADIUS);
        const seconds = Math.max(0.05, Math.hypot(x - from.x, z - from.z) / PLOUGH_SPEED);
        this.world.colliders.moveTo(
            [this.#plough],
            { position: { x, y: PLOUGH_HEIGHT, z } },
            seconds,
        );
    }

    /** From under the floor, so that the spheres fly up. */
    blast({ x, z }: Vec3): void {
        this.world.forces.applyRadialPush({ position: { x, y: -2, z }, radius: 5, strength: 26 });
    }
}
