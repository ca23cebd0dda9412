import { badArgument, wrongType } from "./error.js";

/** The arrays that bulk calls take and give. */
export type TypedArray =
    | Float32Array
    | Float64Array
    | Int8Array
    | Int16Array
    | Int32Array
    | Uint8Array
    | Uint16Array
    | Uint32Array
    | BigInt64Array
    | BigUint64Array;

/** A class of typed arrays, such as `Float32Array`. */
export interface ArrayClass<A extends TypedArray = TypedArray> {
    new (length: number): A;
    readonly name: string;
    readonly BYTES_PER_ELEMENT: number;
}

export function bytesOf(array: TypedArray): Uint8Array {
    return new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
}

/** Goes by name, since `instanceof` would refuse an array from another frame or context. */
export function asArray<A extends TypedArray>(
    value: unknown,
    name: string,
    type: ArrayClass<A>,
): A {
    if (ArrayBuffer.isView(value) && (value as A)[Symbol.toStringTag] === type.name) {
        return value as A;
    }
    throw wrongType(name, `a ${type.name}`, value);
}

/** The number of records of `width` elements that fill the array. */
export function countRecords(array: TypedArray, name: string, width: number): number {
    if (array.length % width === 0) return array.length / width;
    throw badArgument(name, `its length must be a multiple of ${width}, got ${array.length}`);
}

export function checkLength(array: TypedArray, name: string, count: number, width: number): void {
    if (array.length === count * width) return;
    throw badArgument(name, `its length must be ${count} × ${width}, got ${array.length}`);
}

export function checkRoom(array: TypedArray, name: string, count: number, width: number): void {
    if (array.length >= count * width) return;
    throw badArgument(name, `its length must be at least ${count} × ${width}, got ${array.length}`);
}
