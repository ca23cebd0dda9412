// The camera, the lights, the tray and the plough.
import { Kind, Layout, type World } from "scree-physics";
import * as THREE from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";

import { HALF_DEPTH, HALF_WIDTH } from "./tray.js";

const BED_TOP = new THREE.Plane(new THREE.Vector3(0, 1, 0), -0.5);

function makeTray(): THREE.Object3D[] {
    const rim = 0.35;
    const slab = (color: string, size: number[], position: number[]): THREE.Mesh => {
        const mesh = new THREE.Mesh(
            new THREE.BoxGeometry(...size),
            new THREE.MeshLambertMaterial({ color }),
        );
        mesh.position.fromArray(position);
        return mesh;
    };
    const walls = [-1, 1].flatMap((side) => [
        slab(
            "#4a5578",
            [2 * (HALF_WIDTH + rim), 1.4, rim],
            [0, 0.2, side * (HALF_DEPTH + rim / 2)],
        ),
        slab("#4a5578", [rim, 1.4, 2 * HALF_DEPTH], [side * (HALF_WIDTH + rim / 2), 0.2, 0]),
    ]);
    return [slab("#262d45", [2 * HALF_WIDTH, 0.5, 2 * HALF_DEPTH], [0, -0.25, 0]), ...walls];
}

export class Stage {
    readonly scene = new THREE.Scene();
    readonly #camera = new THREE.PerspectiveCamera(32, 1, 1, 400);
    readonly #renderer: THREE.WebGLRenderer;
    readonly #matrix = new Float32Array(16);
    readonly #plough = new THREE.Mesh(
        new THREE.SphereGeometry(1, 64, 32),
        new THREE.MeshStandardMaterial({ color: "#f4f6ff", roughness: 0.3 }),
    );

    constructor(canvas: HTMLCanvasElement) {
        this.#renderer = new THREE.WebGLRenderer({ canvas, antialias: true, alpha: true });
        this.#renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
        const sun = new THREE.DirectionalLight("#fff4e5", 2.2);
        sun.position.set(-0.45, 0.8, 0.4);
        this.#plough.matrixAutoUpdate = false;
        this.scene.add(
            sun,
            new THREE.HemisphereLight("#c5d3ff", "#2a2338", 1),
            this.#plough,
            ...makeTray(),
        );

        this.#camera.position.set(0, 32, 28);
        const controls = new OrbitControls(this.#camera, canvas);
        controls.target.set(0, -0.5, 0.8);
        controls.mouseButtons = { RIGHT: THREE.MOUSE.ROTATE };
        controls.touches = { TWO: THREE.TOUCH.DOLLY_ROTATE };
        Object.assign(controls, { minDistance: 8, maxDistance: 90, maxPolarAngle: 1.45 });
        controls.update();
        new ResizeObserver(() => this.#fit(canvas)).observe(canvas);
        this.#fit(canvas);
    }

    #fit({ clientWidth, clientHeight }: HTMLCanvasElement): void {
        this.#renderer.setSize(clientWidth, clientHeight, false);
        this.#camera.aspect = clientWidth / clientHeight;
        this.#camera.zoom = Math.min(1, this.#camera.aspect / 1.75);
        this.#camera.updateProjectionMatrix();
    }

    /** The point of the bed under the pointer, or null if that is in the sky. */
    pick({ clientX, clientY }: MouseEvent): THREE.Vector3 | null {
        const pointer = new THREE.Vector2(
            (2 * clientX) / innerWidth - 1,
            1 - (2 * clientY) / innerHeight,
        );
        const caster = new THREE.Raycaster();
        caster.setFromCamera(pointer, this.#camera);
        return caster.ray.intersectPlane(BED_TOP, new THREE.Vector3());
    }

    draw(world: World): void {
        world.exportInstances(this.#matrix, {
            kinds: Kind.Kinematic,
            layout: Layout.ColumnMajor4x4,
        });
        this.#plough.matrix.fromArray(this.#matrix);
        this.#plough.matrixWorldNeedsUpdate = true;
        this.#renderer.render(this.scene, this.#camera);
    }
}
