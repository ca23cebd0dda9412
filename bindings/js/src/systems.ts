import { wrongType } from "./error.js";
import * as layouts from "./generated/layouts.js";
import type { SystemDef, Tick } from "./generated/types.js";
import { Part } from "./handle.js";
import { writeMembers } from "./structs.js";

/** The game's own code, run at fixed places in an update. */
export class Systems extends Part {
    /**
     * Adds a system, or replaces the one of that name. It may read, write, spawn and destroy
     * bodies. If it throws, the step is completed, and then `step` or `update` throws the same.
     */
    add(name: string, update: (tick: Tick) => void, options: Partial<SystemDef> = {}): void {
        if (typeof update !== "function") throw wrongType("update", "a function", update);
        const { hooks } = this.native;
        const context = hooks.add((tick) => this.handle.guard(() => update(tick)));
        try {
            this.native.call(() => {
                const def = this.native.borrowDef(
                    layouts.systemDef,
                    this.c.scree_system_def_init,
                    options,
                );
                writeMembers(this.heap, def, layouts.systemDef, {
                    name: this.heap.copyInText(name, "name"),
                    context,
                    update: hooks.update,
                    destroy: hooks.destroy,
                });
                return this.c.scree_system_add(this.world, def);
            });
        } catch (error) {
            hooks.remove(context);
            throw error;
        }
    }

    remove(name: string): void {
        this.native.call(() =>
            this.c.scree_system_remove(this.world, this.heap.copyInText(name, "name")),
        );
    }
}
