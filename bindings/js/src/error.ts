import { ResultCode } from "./generated/constants.js";

/** A call that failed, and changed nothing. The message names the cause. */
export class ScreeError extends Error {
    override readonly name = "ScreeError";

    /** One of `ResultCode`. */
    readonly code: number;

    constructor(code: number, message: string) {
        super(message);
        this.code = code;
    }
}

function describe(value: unknown): string {
    if (typeof value === "string") return JSON.stringify(value);
    if (typeof value === "bigint") return `${value}n`;
    if (typeof value !== "object" || value === null) return String(value);
    return Object.prototype.toString.call(value).slice("[object ".length, -1);
}

export function badArgument(name: string, cause: string): ScreeError {
    return new ScreeError(ResultCode.ErrorArgument, `${name}: ${cause}`);
}

export function wrongType(name: string, expected: string, value: unknown): ScreeError {
    return badArgument(name, `must be ${expected}, got ${describe(value)}`);
}
