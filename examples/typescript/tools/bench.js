// Times a character step and a manifold: node tools/bench.js [RAPIER]
// RAPIER is the path of @dimforge/rapier3d-deterministic-compat's module, to time that beside them.
// bench.cpp times the same work in C++.
import { pathToFileURL } from 'node:url';

import { load } from 'graze/fixed64-3d';

const side = 33;
const heights = Float32Array.from({ length: side * side }, (_, i) => (((i % side) * 7 + Math.floor(i / side) * 3) % 5) / 16);
const motionAt = (i) => [(i >> 8) % 2 ? -1 / 16 : 1 / 16, -1 / 16, (i >> 7) % 2 ? -1 / 32 : 1 / 32];

/** The quickest of several rounds. */
function time(name, step) {
  const rounds = Array.from({ length: 12 }, () => {
    const start = performance.now();
    for (let i = 0; i < 2048; ++i) step(i);
    return ((performance.now() - start) / 2048) * 1000;
  });
  console.log(`${name}: ${Math.min(...rounds).toFixed(2)} µs`);
}

const g = await load();
const ground = g.create({ type: 'heightField', heights, columns: side, spacing: [1, 1] });
let body = { type: 'capsule', a: [8, 1, 8], b: [8, 2, 8], radius: 0.5 };
time('character step', (i) => (body = g.translated(body, g.moveCharacter(body, motionAt(i), ground).displacement)));
const box = (center, rotation) => ({ type: 'obb', center, rotation, halfExtents: [1, 1, 1] });
const [lower, upper] = [box([0, 0, 0], [1, 0, 0, 0]), box([0.25, 1.9375, 0], [0.96, 0, 0.28, 0])];
time('manifold', () => g.manifold(lower, upper));

if (process.argv[2]) {
  const R = await import(pathToFileURL(process.argv[2]));
  await R.init();
  const xyz = ([x, y, z]) => ({ x, y, z });
  const world = new R.World(xyz([0, 0, 0]));
  const byColumn = heights.map((_, i) => heights[(i % side) * side + Math.floor(i / side)]);
  world.createCollider(R.ColliderDesc.heightfield(32, 32, byColumn, xyz([32, 1, 32])).setTranslation(16, 0, 16));
  const walker = world.createCollider(R.ColliderDesc.capsule(0.5, 0.5).setTranslation(8, 1.5, 8));
  const a = world.createCollider(R.ColliderDesc.cuboid(1, 1, 1).setTranslation(0, 50, 0));
  const b = world.createCollider(
    R.ColliderDesc.cuboid(1, 1, 1).setTranslation(0.25, 51.9375, 0).setRotation({ w: 0.96, x: 0, y: 0.28, z: 0 }),
  );
  const controller = world.createCharacterController(0.01);
  controller.enableAutostep(0.35, 0.1, false);
  controller.enableSnapToGround(0.35);
  world.step();
  time('Rapier, character step', (i) => {
    controller.computeColliderMovement(walker, xyz(motionAt(i)));
    const [at, by] = [walker.translation(), controller.computedMovement()];
    walker.setTranslation(xyz([at.x + by.x, at.y + by.y, at.z + by.z]));
  });
  // It has manifolds only within a step of its world.
  time('Rapier, one contact point', () => a.contactCollider(b, 0));
}
