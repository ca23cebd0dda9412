// Draws each sphere as one square, on which the fragment shader traces a ball.
import type { World } from "scree-physics";
import * as THREE from "three";

import { HALF_DEPTH, HALF_WIDTH } from "./tray.js";

const PALETTE = ["#3b4fd8", "#1fb6d9", "#b8f0d8", "#ffd45e", "#ff7d47", "#e0356f"].map(
    (color) => new THREE.Color(color),
);

const BALL_VERTEX = `
    attribute vec4 ball;
    attribute vec3 tint, velocity;
    varying vec2 corner;
    varying vec3 color, centre;
    varying float radius, height;

    void main() {
        corner = position.xy;
        color = mix(tint, vec3(1.0, 0.95, 0.85), 0.4 * smoothstep(3.0, 14.0, length(velocity)));
        centre = (viewMatrix * vec4(ball.xyz, 1.0)).xyz;
        radius = ball.w;
        height = ball.y;
        vec3 across = normalize(cross(centre, vec3(0.0, 1.0, 0.0)));
        vec3 offset = corner.x * across + corner.y * normalize(cross(across, centre));
        gl_Position = projectionMatrix * vec4(centre + radius * offset, 1.0);
    }`;

// Light falls off toward the floor, which stands in for the shade that the spheres cast.
const BALL_FRAGMENT = `
    uniform mat4 projectionMatrix;
    varying vec2 corner;
    varying vec3 color, centre;
    varying float radius, height;

    void main() {
        float off = length(corner);
        float cover = clamp((1.0 - off) / fwidth(off) + 0.5, 0.0, 1.0);
        if (cover == 0.0) discard;
        vec3 toEye = -normalize(centre);
        vec3 across = normalize(cross(centre, vec3(0.0, 1.0, 0.0)));
        vec3 normal = corner.x * across + corner.y * cross(toEye, across) +
                      sqrt(max(1.0 - off * off, 0.0)) * toEye;
        vec4 clip = projectionMatrix * vec4(centre + radius * normal, 1.0);
        gl_FragDepth = 0.5 * clip.z / clip.w + 0.5;

        vec3 sun = mat3(viewMatrix) * normalize(vec3(-0.45, 0.8, 0.4));
        float up = dot(normal, viewMatrix[1].xyz);
        float open = mix(0.1, 1.0, smoothstep(0.0, 0.85, height + radius * up));
        float gloss = pow(max(dot(normal, normalize(sun + toEye)), 0.0), 40.0);
        vec3 lit = color * (0.2 + 0.15 * up + 0.85 * max(dot(normal, sun), 0.0)) + 0.35 * gloss;
        gl_FragColor = vec4(open * lit, cover);
        #include <colorspace_fragment>
    }`;

const SHADOW_VERTEX = `
    attribute vec4 ball;
    varying vec2 corner;
    varying float strength;

    void main() {
        corner = position.xy;
        strength = 0.7 / (1.0 + ball.y);
        vec2 at = ball.xz + ball.y * vec2(0.4, -0.35) + 1.8 * ball.w * vec2(corner.x, -corner.y);
        at = clamp(at, -vec2(${HALF_WIDTH}, ${HALF_DEPTH}), vec2(${HALF_WIDTH}, ${HALF_DEPTH}));
        gl_Position = projectionMatrix * viewMatrix * vec4(at.x, 0.01, at.y, 1.0);
    }`;

const SHADOW_FRAGMENT = `
    varying vec2 corner;
    varying float strength;

    void main() {
        gl_FragColor = vec4(0.0, 0.0, 0.0, strength * (1.0 - smoothstep(0.2, 1.0, length(corner))));
    }`;

/** Bands that wave across the tray, so that stirring shows. */
function tintAt(x: number, z: number): THREE.Color {
    const across = (x + 1.6 * Math.sin(0.42 * z + 0.18 * x)) / (2 * HALF_WIDTH) + 0.5;
    const along = THREE.MathUtils.clamp(across, 0, 0.999) * (PALETTE.length - 1);
    const band = Math.floor(along);
    const blend = THREE.MathUtils.smoothstep(along - band, 0.15, 0.85);
    const color = PALETTE[band].clone().lerp(PALETTE[band + 1], blend);
    return color.multiplyScalar(THREE.MathUtils.randFloat(0.8, 1.1));
}

export class Spheres extends THREE.Group {
    readonly #geometry = new THREE.InstancedBufferGeometry();
    readonly #balls: Float32Array;
    readonly #velocities: Float32Array;
    readonly #tints: Float32Array;

    constructor(capacity: number) {
        super();
        const square = new THREE.PlaneGeometry(2, 2);
        this.#geometry.setIndex(square.index).setAttribute("position", square.attributes.position);
        this.#balls = this.#addAttribute("ball", capacity, 4);
        this.#velocities = this.#addAttribute("velocity", capacity, 3);
        this.#tints = this.#addAttribute("tint", capacity, 3);
        this.#addPass(BALL_VERTEX, BALL_FRAGMENT, { alphaToCoverage: true });
        this.#addPass(SHADOW_VERTEX, SHADOW_FRAGMENT, { transparent: true, depthWrite: false });
    }

    #addAttribute(name: string, capacity: number, width: number): Float32Array {
        const array = new Float32Array(capacity * width);
        const attribute = new THREE.InstancedBufferAttribute(array, width);
        this.#geometry.setAttribute(name, attribute.setUsage(THREE.DynamicDrawUsage));
        return array;
    }

    #addPass(
        vertexShader: string,
        fragmentShader: string,
        options: THREE.MaterialParameters,
    ): void {
        const material = new THREE.ShaderMaterial({ vertexShader, fragmentShader, ...options });
        const mesh = new THREE.Mesh(this.#geometry, material);
        mesh.frustumCulled = false;
        this.add(mesh);
    }

    /** Colours the spheres by where they are now. */
    paint(world: World): void {
        const positions = world.bodies.getGroup({}, "position");
        for (let i = 0; i < positions.length; i += 3) {
            tintAt(positions[i], positions[i + 2]).toArray(this.#tints, i);
        }
        this.#geometry.attributes.tint.needsUpdate = true;
    }

    follow(world: World): void {
        const fields = { velocity: this.#velocities };
        this.#geometry.instanceCount = world.exportInstances(this.#balls, { fields }).count;
        this.#geometry.attributes.ball.needsUpdate = true;
        this.#geometry.attributes.velocity.needsUpdate = true;
    }
}
