import type { ArrayClass } from "./arrays.js";

export type Scalar = "f32" | "i32" | "u32" | "u64" | "flag" | "pointer";

/** How a value lies in the module's memory. */
export type Storage = Scalar | StructLayout;

/** A member of a C struct. */
export interface MemberLayout {
    /** In bytes. */
    readonly offset: number;
    readonly type: Storage;
    /** Of an array; 0 for a single value. */
    readonly length: number;
    /** False for pointers, `size` and `reserved`, which the struct's TypeScript type lacks. */
    readonly isPlain: boolean;
}

/** A C struct, whose plain members make a `T`. */
export interface StructLayout<T = unknown, Key extends string = string> {
    readonly name: string;
    /** In bytes. */
    readonly size: number;
    readonly members: Readonly<Record<Key, MemberLayout>>;
    /** Never set: it only carries the type. */
    readonly value?: T;
}

const SCALAR_ARRAYS: Record<Scalar, ArrayClass> = {
    f32: Float32Array,
    i32: Int32Array,
    u32: Uint32Array,
    u64: BigUint64Array,
    flag: Uint32Array,
    pointer: Uint32Array,
};

export function sizeOf(type: Storage): number {
    return typeof type === "string" ? SCALAR_ARRAYS[type].BYTES_PER_ELEMENT : type.size;
}

/** The array for many values of a scalar, or of a struct whose members are all alike. */
export function arrayClassOf(type: Storage): ArrayClass {
    if (typeof type === "string") return SCALAR_ARRAYS[type];
    return arrayClassOf(Object.values(type.members)[0]?.type ?? "u32");
}

/** The elements that one value takes in such an array. */
export function widthOf(type: Storage): number {
    return sizeOf(type) / arrayClassOf(type).BYTES_PER_ELEMENT;
}
