import { asCount, asUint64 } from "./checks.js";
import { borrowFields, collectIds, type Arrays, type Id } from "./fields.js";
import * as layouts from "./generated/layouts.js";
import type { Bounds, SphereDef } from "./generated/types.js";
import { Part } from "./handle.js";
import { borrowValue } from "./structs.js";

export type SphereOptions = Partial<SphereDef>;

/** Spawning spheres: the masses. */
export class Spheres extends Part {
    #borrowDef(options: SphereOptions): number {
        return this.native.borrowDef(layouts.sphereDef, this.c.scree_sphere_def_init, options);
    }

    spawn(options: SphereOptions = {}): Id {
        return this.native.read("u64", (id) =>
            this.c.scree_sphere_spawn(this.world, this.#borrowDef(options), id),
        );
    }

    /** Spawns spheres that are like `options` but for `fields`, or none if any is refused. */
    spawnMany(count: number, options: SphereOptions, fields: Arrays): BigUint64Array {
        return collectIds(this.handle, asCount(count, "count"), (ids) => {
            const values = borrowFields(this.handle, fields, count);
            return this.c.scree_spheres_spawn(
                this.world,
                this.#borrowDef(options),
                ...values,
                count,
                ids,
            );
        });
    }

    /** Spawns spheres wholly inside `box` and apart from each other, at places drawn from `seed`. */
    fill(count: number, options: SphereOptions, box: Bounds, seed = 0n): BigUint64Array {
        return collectIds(this.handle, asCount(count, "count"), (ids) => {
            const def = this.#borrowDef(options);
            const bounds = borrowValue(this.heap, layouts.bounds, box, "box");
            return this.c.scree_spheres_fill(
                this.world,
                def,
                bounds,
                asUint64(seed, "seed"),
                count,
                ids,
            );
        });
    }
}
