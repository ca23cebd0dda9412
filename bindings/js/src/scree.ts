import { ScreeError } from "./error.js";
import { ResultCode } from "./generated/constants.js";
import { callbacks } from "./generated/functions.js";
import { Native, type Exports } from "./native.js";
import { addFunction } from "./trampoline.js";
import { World, type WorldOptions } from "./world.js";

/** scree.wasm: its address (in Node, also its path), its bytes, or the compiled module. */
export type WasmSource = URL | string | BufferSource | WebAssembly.Module;

/** A loaded library. Its worlds share one memory, which grows to at most 4 GiB. */
export class Scree {
    /** The library's, as "major.minor.patch". */
    readonly version: string;

    /** The C API itself, for what this layer leaves out. `layouts` describes its structs. */
    readonly exports: Exports;

    readonly #native: Native;

    /** @internal */
    constructor(exports: Exports) {
        this.#native = new Native(exports);
        this.exports = exports;
        this.version = this.#native.heap.readText(exports.scree_version_string());
    }

    createWorld(options: WorldOptions = {}): World {
        return new World(this.#native, options);
    }

    /** Makes a lasting C function pointer for `exports`. `callback` must not throw. */
    addCallback(type: keyof typeof callbacks, callback: (...values: never[]) => unknown): number {
        return addFunction(this.exports.__indirect_function_table, callbacks[type], callback);
    }
}

async function download(address: URL | string): Promise<BufferSource> {
    // An import of a Node module would trouble bundlers.
    const { process } = globalThis as { process?: Partial<NodeJS.Process> };
    const files = process?.getBuiltinModule?.("node:fs/promises");
    const text = String(address);
    if (files && !/^(https?|data|blob):/.test(text)) {
        return files.readFile(text.startsWith("file:") ? new URL(text) : text);
    }
    const response = await fetch(address);
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    return response.arrayBuffer();
}

async function compile(source: WasmSource): Promise<WebAssembly.Module> {
    if (typeof source === "string" || source instanceof URL) {
        return WebAssembly.compile(await download(source));
    }
    return source instanceof WebAssembly.Module ? source : WebAssembly.compile(source);
}

/** Loads the library, by default from the scree.wasm beside this file. Each has its own memory. */
export async function loadScree(
    source: WasmSource = new URL("./scree.wasm", import.meta.url),
): Promise<Scree> {
    try {
        const { exports } = await WebAssembly.instantiate(await compile(source));
        if (!("scree_version_string" in exports)) throw new Error("it is another module");
        return new Scree(exports as unknown as Exports);
    } catch (cause) {
        const name = typeof source === "string" || source instanceof URL ? source : "scree.wasm";
        const why = cause instanceof Error ? cause.message : String(cause);
        throw new ScreeError(ResultCode.ErrorIo, `cannot load ${String(name)}: ${why}`);
    }
}
