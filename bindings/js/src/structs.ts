// Turns objects into C structs and back, by their generated layouts.
import { asFlag, asFloat, asInt32, asList, asObject, asUint32, asUint64 } from "./checks.js";
import { badArgument, wrongType } from "./error.js";
import type { Heap } from "./heap.js";
import { sizeOf, type MemberLayout, type Storage, type StructLayout } from "./layout.js";

export function readValue(heap: Heap, at: number, type: Storage): unknown {
    switch (type) {
        case "f32":
            return heap.view.getFloat32(at, true);
        case "i32":
            return heap.view.getInt32(at, true);
        case "u32":
        case "pointer":
            return heap.readUint32(at);
        case "u64":
            return heap.readUint64(at);
        case "flag":
            return heap.readUint32(at) !== 0;
        default:
            return readStruct(heap, at, type);
    }
}

export function readStruct<T>(heap: Heap, at: number, layout: StructLayout<T>): T {
    const result: Record<string, unknown> = {};
    for (const key in layout.members) {
        const { offset, type, length, isPlain } = layout.members[key] as MemberLayout;
        if (!isPlain) continue;
        result[key] = length
            ? readValues(heap, at + offset, type, length)
            : readValue(heap, at + offset, type);
    }
    return result as T;
}

export function readValues(heap: Heap, at: number, type: Storage, length: number): unknown[] {
    return Array.from({ length }, (_, i) => readValue(heap, at + i * sizeOf(type), type));
}

/** A struct needs all of its members, and may have others, as a three.js vector does. */
export function writeValue(
    heap: Heap,
    at: number,
    type: Storage,
    value: unknown,
    name: string,
): void {
    if (type === "f32") heap.view.setFloat32(at, asFloat(value, name), true);
    else if (type === "i32") heap.view.setInt32(at, asInt32(value, name), true);
    else if (type === "u64") heap.view.setBigUint64(at, asUint64(value, name), true);
    else if (type === "flag") heap.view.setUint32(at, asFlag(value, name), true);
    else if (typeof type === "string") heap.view.setUint32(at, asUint32(value, name), true);
    else {
        const given = asObject(value, name);
        for (const key in type.members) {
            writeMember(heap, at, type.members[key] as MemberLayout, given[key], `${name}.${key}`);
        }
    }
}

function writeMember(
    heap: Heap,
    at: number,
    member: MemberLayout,
    value: unknown,
    name: string,
): void {
    const { offset, type, length } = member;
    if (length === 0) {
        writeValue(heap, at + offset, type, value, name);
        return;
    }
    if (!Array.isArray(value) || value.length !== length) {
        throw wrongType(name, `an array of ${length}`, value);
    }
    for (let i = 0; i < length; i++) {
        writeValue(heap, at + offset + i * sizeOf(type), type, value[i], `${name}[${i}]`);
    }
}

/** Writes a game's choices over a struct's defaults. */
export function writeOptions(heap: Heap, at: number, layout: StructLayout, options: unknown): void {
    for (const [key, value] of Object.entries(asObject(options, layout.name))) {
        const member = Object.hasOwn(layout.members, key) ? layout.members[key] : undefined;
        if (!member?.isPlain) throw badArgument(key, `is not a member of ${layout.name}`);
        if (value !== undefined) writeMember(heap, at, member, value, key);
    }
}

/** Writes the pointers and counts that this package manages. */
export function writeMembers<Key extends string>(
    heap: Heap,
    at: number,
    layout: StructLayout<unknown, Key>,
    values: Partial<Record<NoInfer<Key>, number>>,
): void {
    for (const key of Object.keys(values) as Key[]) {
        writeMember(heap, at, layout.members[key], values[key], key);
    }
}

export function borrowValue(heap: Heap, type: Storage, value: unknown, name: string): number {
    const at = heap.borrow(sizeOf(type));
    writeValue(heap, at, type, value, name);
    return at;
}

export function borrowValues(
    heap: Heap,
    type: Storage,
    values: readonly unknown[],
    name: string,
): number {
    const size = sizeOf(type);
    const at = heap.borrow(asList(values, name).length * size);
    for (const [i, value] of values.entries()) {
        writeValue(heap, at + i * size, type, value, `${name}[${i}]`);
    }
    return at;
}
