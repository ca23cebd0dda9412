import { callbacks } from "./generated/functions.js";
import { tick } from "./generated/layouts.js";
import type { Tick } from "./generated/types.js";
import type { Heap } from "./heap.js";
import { readStruct } from "./structs.js";
import { addFunction } from "./trampoline.js";

/** A system's work. It returns a `ResultCode`: to throw would cut the C code short. */
export type Hook = (tick: Tick) => number;

/** The function pointers that all systems share. Their context says which system is meant. */
export class Hooks {
    readonly update: number;
    readonly destroy: number;
    readonly #hooks = new Map<number, Hook>();
    #lastContext = 0;

    constructor(heap: Heap, table: WebAssembly.Table) {
        this.update = addFunction(
            table,
            callbacks.scree_system_update_fn,
            (context: number, _world: number, at: number) =>
                this.#hooks.get(context)?.(readStruct(heap, at >>> 0, tick)),
        );
        this.destroy = addFunction(table, callbacks.scree_system_notify_fn, (context: number) =>
            this.remove(context),
        );
    }

    /** Returns the hook's context. */
    add(hook: Hook): number {
        this.#hooks.set(++this.#lastContext, hook);
        return this.#lastContext;
    }

    remove(context: number): void {
        this.#hooks.delete(context);
    }
}
