import { cpus } from "node:os";
import { parseArgs } from "node:util";

import { rapierEngine, screeEngine } from "./engines.js";
import { describe, holds } from "./gates.js";
import { race, type Result } from "./race.js";
import { gas, pile, type Scene } from "./scenes.js";

const TARGET = 15;
const SCENES = {
    gas: { make: gas, count: 100_000 },
    pile: { make: pile, count: 10_000 },
};
const USAGE = `usage: make bench-web ARGS="[--full] [gas[:COUNT]] [pile[:COUNT]]"

Steps each scene in scree and in Rapier's plain and SIMD builds. COUNT is 1000 to 1000000.
With --full, Rapier starts each of the three rounds afresh and runs all of its steps.
A narrow pile, such as one of 2,000, stands too high for its gate in every engine.`;

function parseScene(argument: string): Scene {
    const [, name, given] = /^(gas|pile)(?::(\d+))?$/.exec(argument) ?? [];
    if (!name) throw new Error(`${argument}: is not a scene`);
    const { make, count } = SCENES[name as keyof typeof SCENES];
    const chosen = given ? Number(given) : count;
    if (chosen < 1000 || chosen > 1_000_000)
        throw new Error(`${argument}: the count is out of range`);
    return make(chosen);
}

function parseCommand(): { scenes: Scene[]; isFull: boolean } {
    try {
        const options = { full: { type: "boolean" }, help: { type: "boolean" } } as const;
        const { values, positionals } = parseArgs({ options, allowPositionals: true });
        if (values.help) {
            console.log(USAGE);
            process.exit(0);
        }
        const names = positionals.length > 0 ? positionals : Object.keys(SCENES);
        return { scenes: names.map(parseScene), isFull: values.full ?? false };
    } catch (error) {
        console.error(`${(error as Error).message}\n${USAGE}`);
        process.exit(2);
    }
}

function printRow(cells: string[]): void {
    console.log(`| ${cells.join(" | ")} |`);
}

function printResult(scene: Scene, result: Result, scree: Result): void {
    const { engine, plan, cost, slowest, quality } = result;
    const ratio = cost / scree.cost;
    const isMet = ratio >= TARGET && holds(scene, scree.quality);
    printRow([
        `${scene.name} ${scene.count.toLocaleString("en")}`,
        engine.name,
        plan.startsAfresh
            ? `3 × (${plan.warmSteps} + ${plan.stepsPerRound})`
            : `${plan.warmSteps} + 3 × ${plan.stepsPerRound}`,
        cost.toFixed(2),
        slowest.toFixed(2),
        ((cost * 1e6) / scene.count).toFixed(0),
        result === scree ? "" : ratio.toFixed(1),
        result === scree ? "" : `${TARGET}: ${isMet ? "met" : "MISSED"}`,
        describe(scene, quality),
    ]);
}

const { scenes, isFull } = parseCommand();
const scree = await screeEngine();
const peers = [await rapierEngine("rapier3d-compat"), await rapierEngine("rapier3d-simd-compat")];
const columns = "scene|engine|steps|ms|slowest ms|ns a sphere|× scree's time|target|gate".split(
    "|",
);

console.log(`Node ${process.version}, one thread of ${cpus().at(0)?.model ?? process.arch}.`);
console.log("scree's mean step and Rapier's median, each in its best round.\n");
printRow(columns);
printRow(columns.map(() => "---"));
for (const scene of scenes) {
    const results = race(scene, scree, peers, isFull);
    for (const result of results) printResult(scene, result, results[0]);
}
