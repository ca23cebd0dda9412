import { asFlag, asList, asObject, asUint32 } from "./checks.js";
import { Preset } from "./generated/constants.js";
import * as layouts from "./generated/layouts.js";
import type { GravitySource, Tier, Viewer, WorldDef } from "./generated/types.js";
import { Part } from "./handle.js";
import type { StructLayout } from "./layout.js";
import { borrowValues, writeOptions } from "./structs.js";

export interface TierOptions extends Partial<Tier> {
    /** The `Preset` that fills the rest. Default exact. */
    preset?: number;
}

/** Giving a box turns it on, unless its flag is given too. */
export function withBoxFlags(options: Partial<WorldDef>): Partial<WorldDef> {
    const {
        map,
        killBounds,
        hasMap = map && true,
        hasKillBounds = killBounds && true,
    } = asObject(options, layouts.worldDef.name) as Partial<WorldDef>;
    return { ...options, hasMap, hasKillBounds };
}

/** A world's settings, gravity sources, layer matrix and level of detail. */
export class Settings extends Part {
    #readDef(at: number, size: number): number {
        return this.c.scree_world_def_init(at, size) || this.c.scree_world_get_def(this.world, at);
    }

    #setList<T>(
        name: "gravity_sources" | "viewers",
        layout: StructLayout<T>,
        list: readonly T[],
    ): void {
        this.native.call(() => {
            const at = borrowValues(this.heap, layout, list, name);
            return this.c[`scree_world_set_${name}`](this.world, at, layout.size, list.length);
        });
    }

    #getList<T>(name: "gravity_sources" | "viewers" | "tiers", layout: StructLayout<T>): T[] {
        return this.native.readAll(layout, (...buffer) =>
            this.c[`scree_world_get_${name}`](this.world, ...buffer),
        );
    }

    get(): WorldDef {
        return this.native.read(layouts.worldDef, (at) => this.#readDef(at, layouts.worldDef.size));
    }

    /** Changes the settings given. `maxBodies`, `lengthUnit`, `threads` and `simd` are fixed. */
    set(changes: Partial<WorldDef>): void {
        this.native.call(() => {
            const def = this.native.borrowDef(
                layouts.worldDef,
                (at, size) => this.#readDef(at, size),
                withBoxFlags(changes),
            );
            return this.c.scree_world_set_def(this.world, def);
        });
    }

    getGravitySources(): GravitySource[] {
        return this.#getList("gravity_sources", layouts.gravitySource);
    }

    /** Replaces the gravity sources, which add to the uniform gravity. */
    setGravitySources(sources: readonly GravitySource[]): void {
        this.#setList("gravity_sources", layouts.gravitySource, sources);
    }

    /** The bit set of layers that collide with any in `layers`. */
    getLayerMatrix(layers: number): number {
        return this.native.read("u32", (others) =>
            this.c.scree_world_get_layer_matrix(this.world, asUint32(layers, "layers"), others),
        );
    }

    /** Sets whether each layer in the bit set `layers` collides with each in `others`, both ways. */
    setLayerMatrix(layers: number, others: number, collide: boolean): void {
        const sets = [asUint32(layers, "layers"), asUint32(others, "others")] as const;
        this.native.check(
            this.c.scree_world_set_layer_matrix(this.world, ...sets, asFlag(collide, "collide")),
        );
    }

    getTiers(): Tier[] {
        return this.#getList("tiers", layouts.tier);
    }

    /** Replaces the tiers of the level of detail with one to four others. */
    setTiers(tiers: readonly TierOptions[]): void {
        const { size } = layouts.tier;
        this.native.call(() => {
            const at = this.heap.borrow(asList(tiers, "tiers").length * size);
            for (const [i, tier] of tiers.entries()) {
                const { preset = Preset.Exact, ...plain } = asObject(tier, `tiers[${i}]`);
                this.native.check(
                    this.c.scree_tier_init(at + i * size, size, asUint32(preset, "preset")),
                );
                writeOptions(this.heap, at + i * size, layouts.tier, plain);
            }
            return this.c.scree_world_set_tiers(this.world, at, size, tiers.length);
        });
    }

    getViewers(): Viewer[] {
        return this.#getList("viewers", layouts.viewer);
    }

    /** Replaces the places from which tiers are measured. */
    setViewers(viewers: readonly Viewer[]): void {
        this.#setList("viewers", layouts.viewer, viewers);
    }
}
