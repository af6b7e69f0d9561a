import assert from 'node:assert/strict';
import { readFileSync, readdirSync } from 'node:fs';
import { describe, test } from 'node:test';

import { schema as flat } from '../dist/generated/2d.js';
import { schema as spatial } from '../dist/generated/3d.js';
import { path, scalars } from './common.js';

const refuses = (code, f) => assert.throws(f, { name: 'GrazeError', code });
const ball = (center, radius = 1) => ({ type: 'ball', center, radius });

function sources(folder) {
  const where = path(`../../../${folder}`);
  return readdirSync(where, { recursive: true })
    .filter((name) => name.endsWith('.hpp'))
    .map((name) => readFileSync(`${where}/${name}`, 'utf8'))
    .join('');
}

test("every shape of the library, and every query of the harness's table, is in the interface", () => {
  const known = [flat, spatial].flatMap(({ types, calls }) => [...types, ...calls].map((x) => x.name));
  const shapes = (sources('include/graze/shape') + sources('include/graze/scene')).matchAll(/char\* name = "(\w+)"/g);
  const queries = sources('proptests/table').matchAll(/\b(?:add\w*(?:<[^>]*>)?\(out, |meeting\(|pair\(|with_clearance\()"(\w+)"/g);
  const names = [...shapes, ...queries].map(([, name]) => name.replace('for_each_manifold', 'manifolds'));
  assert.ok(names.length > 80);
  assert.deepEqual(names.filter((name) => !known.includes(name)), []);
});

test('a number is rounded once to fixed64, with ties to even', async () => {
  const g = await (await import('graze/fixed64-2d')).load();
  const unit = 2 ** -32;
  assert.deepEqual([0.5, 1.5, 2.5, -0.5, -1.5, 0.49999999999999994].map((x) => g.scalar(x * unit)), [0n, 2n, 2n, 0n, -2n, 0n]);
  assert.equal(g.scalar(-(2 ** 31)), -(2n ** 63n));
  assert.equal(g.add(2n ** 63n - 2n, 1n), 2n ** 63n - 1n);
  refuses('out_of_range', () => g.scalar(2 ** 31));
  refuses('out_of_range', () => g.add(2n ** 63n, 0));
});

for (const scalar of scalars) {
  const g = await (await import(`graze/${scalar}-3d`)).load();
  const g2 = await (await import(`graze/${scalar}-2d`)).load();
  const numbers = (list) => [...list].map((x) => g.toNumber(x));
  const posed = (shape) => ({ type: 'posed', position: [1, 0, 0], rotation: [1, 0, 0, 0], shape });

  describe(scalar, () => {
    test('bad input is a named error', () => {
      const one = ball([0, 0, 0]);
      const wall = { type: 'halfSpace', normal: [0, 1, 0] };
      const loop = posed(one);
      loop.shape = loop;
      refuses('negative_size', () => g.intersects({ type: 'expanded', shape: one, margin: -1 }, one));
      refuses('not_finite', () => g.sweep(one, [NaN, 0, 0], one));
      refuses('wrong_type', () => g.intersects(ball([0, 0]), one));
      refuses('wrong_type', () => g.raycast(one, one));
      refuses('wrong_type', () => g.bounds(posed(posed(posed(one)))));
      refuses('wrong_type', () => g.create({ type: 'compound', parts: [wall] }));
      refuses('missing_field', () => g.bounds({ type: 'ball', center: [0, 0, 0] }));
      refuses('too_large', () => g.bounds(loop));
      refuses('unbounded', () => g.moveCharacter(wall, [1, 0, 0], []));
      refuses('bad_index', () => g.create({ type: 'triangleMesh', vertices: [[0, 0, 0]], triangles: [[0, 0, 1]] }));
      assert.throws(() => g.bounds(posed(ball([0, 0, '1']))), /a number \(at a\.shape\.center\)/);
    });

    test('errors that are raised inside WebAssembly leave it working', () => {
      for (let i = 0; i < 50000; ++i) assert.throws(() => g.log(0));
      refuses('outside_domain', () => g.log(0));
      assert.equal(g.toNumber(g.distance(ball([0, 0, 0]), ball([3, 4, 0])).value), 3);
    });

    test('an error that is raised inside WebAssembly frees the arguments', async (t) => {
      const instantiate = t.mock.method(WebAssembly, 'instantiate');
      const own = await (await import(`graze/${scalar}-3d`)).load();
      const { memory } = (await instantiate.mock.calls[0].result).exports;
      const ground = { type: 'heightField', heights: new Float32Array(64 * 64), columns: 64, spacing: [1, 1] };
      const refuse = () => refuses('negative_size', () => own.manifolds(ground, ball([1, 0, 1]), -1));
      refuse();
      const before = memory.buffer.byteLength;
      for (let i = 0; i < 100; ++i) refuse();
      assert.equal(memory.buffer.byteLength, before);
    });

    test("the rest of a game's state is saved too", () => {
      const body = g.fly({ position: [0, 1, 2], velocity: [0.5, 0, 0] }, [0, -10, 0], 0.25);
      assert.deepEqual(g.bodyFromBytes(g.bodyToBytes(body)), body);
      const { generator } = g.randomNext(g.randomSeed(7));
      assert.deepEqual(g.randomFromBytes(g.randomToBytes(generator)), generator);
      refuses('wrong_type', () => g.poseFromBytes(g.vecToBytes([1, 2, 3])));
    });

    test('a picture has its labels, and refuses an item that lacks a part', () => {
      assert.match(g.toSvg([{ shapes: [ball([0, 0, 0])], label: 'µ < 1' }]), /<svg[^]*µ &#60; 1<\/text>/);
      refuses('wrong_count', () => g.toSvg([{ form: 'sweep', shapes: [ball([0, 0, 0])] }]));
    });

    test('a freed handle is an error, and what holds its shape keeps it', () => {
      const kept = g.create(ball([0, 0, 0]));
      const body = g.create(posed(kept));
      refuses('wrong_type', () => g2.bounds(kept));
      kept[Symbol.dispose]();
      kept.free();
      refuses('stale_handle', () => g.bounds(kept));
      assert.deepEqual(numbers(g.bounds(body).max), [2, 1, 1]);
    });

    test("a ray at a box's corner has a face's normal, as in C++", () => {
      const box = { type: 'aabb', min: [1, 2], max: [4, 4] };
      const ray = { type: 'ray', origin: [0, -1], direction: [1, 3] };
      assert.deepEqual(numbers(g2.raycast(ray, box).normal), [-1, 0]);
      const tree = { type: 'dynamicTree', objects: [[0, box]] };
      assert.deepEqual(numbers(g2.firstHit(ray, tree).hit.normal), [-1, 0]);
    });

    test('a copy of a tree does not see its edits', () => {
      const tree = g.create({ type: 'dynamicTree' });
      g.treeInsert(tree, 2n ** 64n - 1n, ball([0, 0, 0]));
      g.treeInsert(tree, 7, ball([2, 0, 0]));
      const copy = g.create(tree);
      const hash = g.stateHash(tree);
      refuses('duplicate_key', () => g.treeInsert(tree, 7, ball([0, 0, 0])));
      refuses('wrong_type', () => g.treeInsert(tree, 8, tree));
      g.treeMove(tree, 7, ball([9, 0, 0]));
      assert.equal(g.stateHash(copy), hash);
      assert.deepEqual([...g.allOverlaps(ball([1, 0, 0]), copy)], [7n, 2n ** 64n - 1n]);
      assert.equal(g.allPairsWithin(tree, undefined, 0).length, 0);
      assert.equal(g.firstHit({ type: 'ray', origin: [20, 0, 0], direction: [-1, 0, 0] }, tree).handle.key, 7n);
      g.treeRemove(tree, 7);
      refuses('stale_handle', () => g.treeGet(tree, 7));
    });

    test('typed arrays make terrain and cast rays, while memory grows', () => {
      const ground = g.create({ type: 'heightField', heights: new Float32Array(512 * 512), columns: 512, spacing: [1, 1] });
      g.setHeights(ground, 2, 2, new Float64Array([3]), 1);
      const down = new Float64Array([0, -1, 0, 0, -1, 0, 0, -1, 0]);
      assert.deepEqual(numbers(g.raycastMany(new Float64Array([2, 5, 2, 9, 5, 9, -1, 5, 0]), down, ground)), [2, 5, -1]);
      assert.deepEqual([...g.containsMany(ball([0, 0, 0]), new Int32Array([1, 0, 0, 1, 1, 0]))], [1, 0]);
      refuses('wrong_count', () => g.containsMany(ground, new Float64Array(4)));
      const step = g.moveCharacter(ball([9, 1, 9]), [1, -1, 0], ground, { stepHeight: 0 });
      assert.deepEqual([step.grounded, ...numbers(step.displacement)], [true, 1, 0, 0]);
      assert.equal(g.manifolds({ type: 'aabb', min: [8, 0, 8], max: [10, 1, 10] }, ground)[0].points.length, 4);
    });

    test("C++'s bytes, JSON and hashes are the package's", () => {
      const lines = readFileSync(path(`../../../build/typescript/${scalar}-saved.txt`), 'utf8').trim().split('\n');
      assert.ok(lines.length >= 8);
      for (const line of lines) {
        const [dimension, json, hex, hash] = line.split(' ');
        const side = dimension === '2' ? g2 : g;
        const bytes = Uint8Array.from(hex.match(/../g), (pair) => parseInt(pair, 16));
        const shape = side.fromJson(json);
        assert.deepEqual(side.toBytes(shape), bytes, json);
        assert.equal(side.toJson(side.fromBytes(bytes)), json);
        assert.equal(side.stateHash(shape), BigInt(hash));
        refuses('bad_checksum', () => side.fromBytes(bytes.with(9, bytes[9] ^ 1)));
        refuses('truncated', () => side.fromBytes(bytes.subarray(0, 10)));
        refuses('wrong_type', () => (side === g ? g2 : g).fromBytes(bytes));
      }
      refuses('unknown_field', () => g.fromJson('{"type":"point","at":[0,0,0],"to":1}'));
      refuses('malformed', () => g.fromJson('{"type":"point","at":[0,0,0],"at":[0,0,0]}'));
    });
  });
}
