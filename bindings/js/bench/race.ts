// The engines take turns within each round, so that a slow spell of the machine falls on all.
// scree starts each round afresh and runs every step. A peer is too slow for that unless asked: it
// is warmed once, and its timed steps are dealt out among the rounds. In a steady scene it runs
// fewer of them. Keeping the best of those shorter windows can only favour the peer.
import type { Engine, Simulation } from "./engines.js";
import { mean, measure, percentile, type Quality } from "./gates.js";
import { TIMED_STEPS, type Scene } from "./scenes.js";

const ROUNDS = 3;

export interface Plan {
    warmSteps: number;
    stepsPerRound: number;
    startsAfresh: boolean;
}

export interface Result {
    engine: Engine;
    plan: Plan;
    /** Milliseconds in the best round: scree's mean step, or a peer's median. */
    cost: number;
    slowest: number;
    quality: Quality;
}

/** Pauses after each round. */
function* compete(
    scene: Scene,
    engine: Engine,
    plan: Plan,
    costOf: (times: number[]) => number,
): Generator<undefined, Result> {
    let dropped = 0;
    const timeSteps = (simulation: Simulation, steps: number): number[] =>
        Array.from({ length: steps }, () => {
            const start = performance.now();
            simulation.step();
            const time = performance.now() - start;
            dropped += simulation.dropped();
            return time;
        });
    const start = (): [Simulation, Float32Array] => {
        const simulation = engine.create(scene);
        timeSteps(simulation, plan.warmSteps);
        return [simulation, scene.isSteady ? simulation.read().positions : scene.positions];
    };

    let [simulation, earlier] = start();
    let best = timeSteps(simulation, plan.stepsPerRound);
    for (let round = 1; round < ROUNDS; round++) {
        yield;
        if (plan.startsAfresh) {
            simulation.dispose();
            [simulation, earlier] = start();
        }
        const times = timeSteps(simulation, plan.stepsPerRound);
        if (costOf(times) < costOf(best)) best = times;
    }
    const quality = measure(scene, earlier, simulation.read(), dropped);
    simulation.dispose();
    return { engine, plan, cost: costOf(best), slowest: Math.max(...best), quality };
}

/** scree's result, then each peer's. With `isFull` the peers run every step of every round too. */
export function race(scene: Scene, scree: Engine, peers: Engine[], isFull: boolean): Result[] {
    const full = { warmSteps: scene.warmSteps, stepsPerRound: TIMED_STEPS, startsAfresh: true };
    const short = {
        warmSteps: scene.isSteady ? 12 : scene.warmSteps,
        stepsPerRound: scene.isSteady ? 6 : TIMED_STEPS / ROUNDS,
        startsAfresh: false,
    };
    const entrants = [
        compete(scene, scree, full, mean),
        ...peers.map((peer) =>
            compete(scene, peer, isFull ? full : short, (times) => percentile(times, 0.5)),
        ),
    ];
    for (;;) {
        const results = entrants.map((entrant) => entrant.next().value);
        if (results.every((result) => result !== undefined)) return results;
    }
}
