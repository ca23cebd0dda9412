import { asArray, checkRoom, type ArrayClass, type TypedArray } from "./arrays.js";
import { asCount, asUint32, asUint64, checkKeys } from "./checks.js";
import { wrongType } from "./error.js";
import {
    borrowIds,
    borrowInput,
    callWithIds,
    collectIds,
    Column,
    countIds,
    formatOf,
    ID_SIZE,
    namedFormat,
    type ArrayOf,
    type BulkOptions,
    type FieldFormat,
    type FieldName,
    type Id,
    type Ids,
} from "./fields.js";
import { Kind } from "./generated/constants.js";
import type { FieldTypes } from "./generated/fields.js";
import { Part } from "./handle.js";
import { borrowValue } from "./structs.js";

/** Some bodies. Spheres come first, and bodies keep their order for as long as they live. */
export interface Group {
    /** `Kind` bits. Default spheres. */
    kinds?: number;
    /** The layers to take. Default all, which also takes bodies on no layer. */
    mask?: number;
}

/** An array with a value for each body, or one value for all. */
export type Values<F extends FieldName | Column> = ArrayOf<F> | FieldTypes[F & FieldName];

function kindsAndMask(group: Group): [number, number] {
    checkKeys(group, "Group", ["kinds", "mask"]);
    return [asUint32(group.kinds ?? Kind.Sphere, "kinds"), asUint32(group.mask ?? ~0, "mask")];
}

/** The part of `into` that `count` values fill, or else a new array. */
function outputFor(format: FieldFormat, count: number, into: unknown): TypedArray {
    const length = count * format.width;
    if (into === undefined) return new format.arrayClass(length);
    const array = asArray(into, "into", format.arrayClass);
    checkRoom(array, "into", count, format.width);
    return array.length === length ? array : array.subarray(0, length);
}

/** Reading, writing and destroying spheres and colliders: one, a list, or a group. */
export class Bodies extends Part {
    exists(id: Id): boolean {
        return this.c.scree_body_exists(this.world, asUint64(id, "id")) !== 0;
    }

    get<F extends FieldName>(id: Id, name: F): FieldTypes[F] {
        const { field, type, size } = namedFormat(name);
        return this.native.read(type, (at) =>
            this.c.scree_body_get(this.world, asUint64(id, "id"), field, at, size),
        ) as FieldTypes[F];
    }

    /** A changed value wakes the body. A new position or rotation is a teleport. */
    set<F extends FieldName>(id: Id, name: F, value: FieldTypes[F]): void {
        const { field, type, size } = namedFormat(name);
        this.native.call(() => {
            const at = borrowValue(this.heap, type, value, name);
            return this.c.scree_body_set(this.world, asUint64(id, "id"), field, at, size);
        });
    }

    /** At once between steps, or at the end of the step inside one. */
    destroy(id: Id): void {
        this.native.check(this.c.scree_body_destroy(this.world, asUint64(id, "id")));
    }

    /** Fills `into`, or a new array. The values of skipped ids are left as they are. */
    getMany<F extends FieldName | Column>(
        ids: Ids,
        which: F,
        into?: ArrayOf<F>,
        options: BulkOptions = {},
    ): ArrayOf<F> {
        const format = formatOf(this.handle, which);
        const { field, size } = format;
        return this.heap.scope(() => {
            const result = outputFor(format, countIds(ids), into);
            const at = options.skipStale
                ? this.heap.copyIn(result)
                : this.heap.borrow(result.byteLength);
            callWithIds(this.handle, ids, options, (list, skipped) =>
                this.c.scree_bodies_get(
                    this.world,
                    list,
                    ID_SIZE,
                    ids.length,
                    field,
                    at,
                    size,
                    skipped,
                ),
            );
            return this.heap.copyOut(at, result) as ArrayOf<F>;
        });
    }

    /** Writes all of the values, or none if any is refused. Returns the number of ids skipped. */
    setMany<F extends FieldName | Column>(
        ids: Ids,
        which: F,
        values: Values<F>,
        options: BulkOptions = {},
    ): number {
        const format = formatOf(this.handle, which);
        return callWithIds(this.handle, ids, options, (list, skipped) => {
            const input = borrowInput(this.heap, format, values, ids.length);
            return this.c.scree_bodies_set(
                this.world,
                list,
                ID_SIZE,
                ids.length,
                format.field,
                ...input,
                skipped,
            );
        });
    }

    /** Returns the number of ids skipped. */
    destroyMany(ids: Ids, options: BulkOptions = {}): number {
        return callWithIds(this.handle, ids, options, (list, skipped) =>
            this.c.scree_bodies_destroy(this.world, list, ID_SIZE, ids.length, skipped),
        );
    }

    count(group: Group = {}): number {
        const { field, size } = namedFormat("id");
        return this.native.read("u32", (count) =>
            this.c.scree_group_get(this.world, ...kindsAndMask(group), field, 0, size, 0, count),
        );
    }

    /** Returns the part of `into` that it filled, or a new array. */
    getGroup<F extends FieldName | Column>(group: Group, which: F, into?: ArrayOf<F>): ArrayOf<F> {
        const format = formatOf(this.handle, which);
        const { field, size } = format;
        const count = this.count(group);
        const result = outputFor(format, count, into);
        return this.heap.scope(() => {
            const at = this.heap.borrow(result.byteLength);
            this.native.read("u32", (total) =>
                this.c.scree_group_get(
                    this.world,
                    ...kindsAndMask(group),
                    field,
                    at,
                    size,
                    count,
                    total,
                ),
            );
            return this.heap.copyOut(at, result) as ArrayOf<F>;
        });
    }

    setGroup<F extends FieldName | Column>(group: Group, which: F, values: Values<F>): void {
        const format = formatOf(this.handle, which);
        const count = this.count(group);
        this.native.call(() => {
            const input = borrowInput(this.heap, format, values, count);
            return this.c.scree_group_set(
                this.world,
                ...kindsAndMask(group),
                format.field,
                ...input,
                count,
            );
        });
    }

    destroyGroup(group: Group): void {
        this.native.check(this.c.scree_group_destroy(this.world, ...kindsAndMask(group)));
    }

    /** The bodies with these `entity` keys; `0n` for a key that no body has. */
    findEntities(entities: BigUint64Array | readonly bigint[]): BigUint64Array {
        return collectIds(this.handle, countIds(entities, "entities"), (ids) => {
            const keys = borrowIds(this.heap, entities, "entities");
            return this.c.scree_entities_find(this.world, keys, ID_SIZE, entities.length, ids);
        });
    }

    /** Gives every body `width` elements of the game's own, zero at spawn. Snapshots hold them. */
    declareColumn<A extends TypedArray>(
        name: string,
        arrayClass: ArrayClass<A>,
        width = 1,
    ): Column<A> {
        if (typeof arrayClass !== "function" || !arrayClass.BYTES_PER_ELEMENT) {
            throw wrongType("arrayClass", "a class such as Float32Array", arrayClass);
        }
        const size = asCount(asCount(width, "width") * arrayClass.BYTES_PER_ELEMENT, "size");
        const field = this.native.read("u32", (at) =>
            this.c.scree_column_declare(this.world, this.heap.copyInText(name, "name"), size, at),
        );
        return new Column(this.handle, field, name, arrayClass, width);
    }
}
