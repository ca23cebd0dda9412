import { callbacks } from "./generated/functions.js";
import { tick } from "./generated/layouts.js";
import type { Tick } from "./generated/types.js";
import type { Heap } from "./heap.js";
import { readStruct } from "./structs.js";
import { addFunction } from "./trampoline.js";

/** What the library calls back. None may throw: that would cut the C code short. */
export interface Hook {
    log?: (message: string) => void;
    update?: (tick: Tick) => number;
}

/** One function pointer for each kind of hook, whose context says which hook is meant. */
export class Hooks {
    readonly log: number;
    readonly update: number;
    readonly destroy: number;
    readonly #hooks = new Map<number, Hook>();
    #lastContext = 0;

    constructor(heap: Heap, table: WebAssembly.Table) {
        this.log = addFunction(table, callbacks.scree_log_fn, (context: number, text: number) =>
            this.#hooks.get(context)?.log?.(heap.readText(text)),
        );
        this.update = addFunction(
            table,
            callbacks.scree_system_update_fn,
            (context: number, _world: number, at: number) =>
                this.#hooks.get(context)?.update?.(readStruct(heap, at >>> 0, tick)),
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
