// Fields, columns and ids, as bulk calls pass them.
import { asArray, checkLength, type ArrayClass, type TypedArray } from "./arrays.js";
import { asFlag, asList, asObject, checkKeys } from "./checks.js";
import { badArgument, wrongType } from "./error.js";
import { fields, type FieldArrays } from "./generated/fields.js";
import { fieldValues } from "./generated/layouts.js";
import type { Handle } from "./handle.js";
import type { Heap } from "./heap.js";
import { arrayClassOf, sizeOf, widthOf, type Storage } from "./layout.js";
import { borrowValue, borrowValues } from "./structs.js";

/** Names a body. That of a destroyed body stays stale, and `0n` is none. */
export type Id = bigint;

export type Ids = BigUint64Array | readonly Id[];

export type FieldName = keyof FieldArrays;

/** Data of the game's own on every body, from `bodies.declareColumn`. */
export class Column<A extends TypedArray = TypedArray> {
    /** @internal */
    constructor(
        /** @internal */ readonly owner: Handle,
        /** @internal */ readonly field: number,
        readonly name: string,
        readonly arrayClass: ArrayClass<A>,
        /** Elements for each body. */
        readonly width: number,
    ) {}
}

/** The array that holds a field or a column of many bodies. */
export type ArrayOf<F extends FieldName | Column> =
    F extends Column<infer A> ? A : FieldArrays[F & FieldName];

/** An array for each of some fields and columns. */
export interface Arrays extends Partial<FieldArrays> {
    columns?: readonly (readonly [Column, TypedArray])[];
}

export interface BulkOptions {
    /** Passes over stale ids, which otherwise fail the call. Default false. */
    skipStale?: boolean;
}

export interface FieldFormat {
    readonly name: string;
    readonly field: number;
    readonly arrayClass: ArrayClass;
    readonly width: number;
    readonly size: number;
    /** Columns have none. */
    readonly type?: Storage;
}

export const ID_SIZE = sizeOf("u64");

const FORMATS = new Map<unknown, Required<FieldFormat>>(
    Object.entries(fields).map(([name, { field, type }]) => [
        name,
        {
            name,
            field,
            type,
            arrayClass: arrayClassOf(type),
            width: widthOf(type),
            size: sizeOf(type),
        },
    ]),
);

export function namedFormat(name: FieldName): Required<FieldFormat> {
    const format = FORMATS.get(name);
    if (!format) throw wrongType("field", "the name of a field", name);
    return format;
}

export function formatOf(handle: Handle, which: FieldName | Column): FieldFormat {
    if (!(which instanceof Column)) return namedFormat(which);
    const { owner, name, field, arrayClass, width } = which;
    if (owner !== handle) throw badArgument(name, "is a column of another world");
    return { name, field, arrayClass, width, size: width * arrayClass.BYTES_PER_ELEMENT };
}

export function listArrays(handle: Handle, arrays: Arrays): [FieldFormat, TypedArray][] {
    const { columns = [], ...named } = asObject(arrays, "fields") as Arrays;
    const given = Object.entries(named) as [FieldName, TypedArray | undefined][];
    return [...given.filter(([, array]) => array !== undefined), ...asList(columns, "columns")].map(
        ([which, array]) => {
            const format = formatOf(handle, which);
            return [format, asArray(array, format.name, format.arrayClass)];
        },
    );
}

export function countIds(ids: Ids, name = "ids"): number {
    return (Array.isArray(ids) ? ids : asArray(ids, name, BigUint64Array)).length;
}

export function borrowIds(heap: Heap, ids: Ids, name = "ids"): number {
    if (Array.isArray(ids)) return borrowValues(heap, "u64", ids, name);
    return heap.copyIn(asArray(ids, name, BigUint64Array));
}

/** Borrows a value for each of `count` bodies, or one for all. Returns its pointer and stride. */
export function borrowInput(
    heap: Heap,
    { name, arrayClass, width, size, type }: FieldFormat,
    values: unknown,
    count: number,
): [number, number] {
    if (type && !ArrayBuffer.isView(values) && !Array.isArray(values)) {
        return [borrowValue(heap, type, values, name), 0];
    }
    const array = asArray(values, name, arrayClass);
    checkLength(array, name, count, width);
    return [heap.copyIn(array), size];
}

/** Borrows the `scree_field_values` of a spawn. Returns their pointer and count. */
export function borrowFields(handle: Handle, arrays: Arrays, count: number): [number, number] {
    const { heap } = handle.native;
    const list = listArrays(handle, arrays).map(([format, array]) => {
        const [values, stride] = borrowInput(heap, format, array, count);
        return { field: format.field, stride, values };
    });
    return [borrowValues(heap, fieldValues, list, "fields"), list.length];
}

/** Makes a call that takes a list of ids and a `skipped` pointer. Returns the number skipped. */
export function callWithIds(
    { native }: Handle,
    ids: Ids,
    options: BulkOptions,
    work: (ids: number, skipped: number) => number,
): number {
    checkKeys(options, "BulkOptions", ["skipStale"]);
    const skips = asFlag(options.skipStale ?? false, "skipStale");
    return native.read("u32", (skipped) => work(borrowIds(native.heap, ids), skips ? skipped : 0));
}

/** Makes a call that writes `count` ids. */
export function collectIds(
    { native }: Handle,
    count: number,
    work: (ids: number) => number,
): BigUint64Array {
    return native.heap.scope(() => {
        const ids = native.heap.borrow(count * ID_SIZE);
        native.check(work(ids));
        return native.heap.copyOut(ids, new BigUint64Array(count));
    });
}
