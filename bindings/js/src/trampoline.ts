import type { Scalar } from "./layout.js";

export interface Signature {
    readonly parameters: readonly Scalar[];
    readonly results: readonly Scalar[];
}

const HEADER = [0x00, 0x61, 0x73, 0x6d, 1, 0, 0, 0];
const [TYPES, IMPORTS, EXPORTS] = [1, 2, 7];
const FUNCTION_TYPE = 0x60;
const [I32, I64, F32] = [0x7f, 0x7e, 0x7d];
const NAME = [1, "f".charCodeAt(0)];
const FIRST_FUNCTION = [0, 0];

function valueTypes(scalars: readonly Scalar[]): number[] {
    return [scalars.length, ...scalars.map((s) => (s === "u64" ? I64 : s === "f32" ? F32 : I32))];
}

function sectionOfOne(id: number, entry: number[]): number[] {
    return [id, entry.length + 1, 1, ...entry];
}

/**
 * Makes a C function pointer. A table takes only WebAssembly's own functions, so `callback` passes
 * through a module that imports it and exports it again.
 */
export function addFunction(
    table: WebAssembly.Table,
    { parameters, results }: Signature,
    callback: (...values: never[]) => unknown,
): number {
    const bytes = Uint8Array.of(
        ...HEADER,
        ...sectionOfOne(TYPES, [FUNCTION_TYPE, ...valueTypes(parameters), ...valueTypes(results)]),
        ...sectionOfOne(IMPORTS, [...NAME, ...NAME, ...FIRST_FUNCTION]),
        ...sectionOfOne(EXPORTS, [...NAME, ...FIRST_FUNCTION]),
    );
    const instance = new WebAssembly.Instance(new WebAssembly.Module(bytes), {
        f: { f: callback },
    });
    const index = table.grow(1);
    table.set(index, instance.exports.f);
    return index;
}
