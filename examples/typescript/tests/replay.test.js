import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { describe, test } from 'node:test';

import { path, replay, scalars } from './common.js';

// The files that proptests/tests/cases_test.cpp replays.
const folders = [
  [path('../../../proptests/cases'), 'pairs sample worked'],
  [
    process.env.GRAZE_SHARED_CASES ?? path('../../../../shared/cases'),
    'first arithmetic elementary convex casts contacts polygons curved reports ' +
      'outside/orientation outside/continuous outside/borders outside/deforming',
  ],
];

for (const scalar of scalars) {
  for (const [where, names] of folders) {
    test(`${scalar}: ${names}`, { skip: !existsSync(where) && `there is no ${where}` }, () => {
      const lines = names
        .split(' ')
        .flatMap((name) => readFileSync(`${where}/${name}.jsonl`, 'utf8').split('\n'))
        .filter((line) => line.trim() && (JSON.parse(line).scalars?.includes(scalar) ?? true));
      const { status, stdout, stderr } = replay(['--scalar', scalar, '-'], lines.join('\n'));
      assert.deepEqual(stdout.match(/^\{"error".*/gm), null);
      assert.equal(status, 0, stderr);
      assert.match(stderr, new RegExp(`cases ${lines.length}, errors 0, expectations checked ${lines.length},`));
    });
  }
}

test('a miss and an error are told, and the run goes on', () => {
  const { status, stdout, stderr } = replay(
    ['-'],
    '{"query":"add","args":[1,0.5],"expect":2}\r\n\n{"query":"divide","args":[1,0]}\n{"query":"sqrt","args":[9]}',
  );
  assert.equal(
    stdout,
    '{"answer": "3/2"}\n{"error": "line 3: divide: division_by_zero: the divisor is zero"}\n{"answer": "3"}\n',
  );
  assert.match(stderr, /line 1: expected "2", got "3\/2"\nfixed64: cases 3, errors 1, .* 1, missed 1\n/);
  assert.equal(status, 1);
});

test('a wrong command line exits with 2', () => {
  const wrong = ['', 'absent.jsonl', '--scalar half -', '--fast -', '--line 1 -', '--svg --line 0 -', '--svg -'];
  for (const args of wrong) assert.equal(replay(args.split(' ').filter(Boolean), '').status, 2, args);
});

const native = path('../../../build/test/bin/graze_replay');

describe('the output is that of ./dev replay', { skip: !existsSync(native) && 'run ./dev test first' }, () => {
  const agree = (args, input) => {
    const { status, stdout, stderr } = spawnSync(native, args, { input, encoding: 'utf8' });
    const own = replay(args, input);
    assert.deepEqual([own.status, own.stdout, own.stderr], [status, stdout, stderr]);
  };
  const dot = { type: 'point', at: [0, 0] };
  const box = { type: 'obb', center: [0, 0], rotation: [1, 0], half_extents: [1, 1] };
  const posed = (shape) => ({ type: 'posed', position: [0, 0], rotation: [1, 0], shape });
  const lines = (cases) => cases.map(([query, ...args]) => JSON.stringify({ query, args })).join('\n');

  test('for answers', () => agree(['-'], readFileSync(path('../../../proptests/cases/sample.jsonl'))));

  test('for errors', () => {
    const cases = [
      ['collides', dot, dot],
      ['intersects', dot],
      ['raycast', dot, dot],
      ['advance', dot, dot, dot],
      ['shape', { type: 'torus' }],
      ['shape', { ...dot, r: 1 }],
      ['shape', { type: 'ball', center: [0, 0] }],
      ['shape', { type: 'point', at: [0, true] }],
      ['shape', posed(posed(box))],
      ['shape', posed({ type: 'capsule', a: [0, 0], b: [0, 0], radius: -1 })],
      ['shape', { ...box, rotation: [0, 0] }],
      ['sweep', dot, [1, 0, 0], dot],
      ['intersects', dot, { type: 'prism' }],
      ['add', '1/0', 1],
      ['add', 1, 2 ** 31],
      ['add', 1, '1e99999'],
      ['sqrt', -1],
    ];
    agree(['-'], `${lines(cases)}\n[1]\n{"args":[]}\n{"query":"add","query":"add"}`);
    agree(['-'], Buffer.from('\uFEFF{}', 'utf16le'));
  });

  test('for pictures', () => {
    const wedge = { type: 'polygon', points: [[0, 0], [2, 0], [1, 1], [2, 2], [0, 2]] };
    const cases = [
      ['manifold', box, { ...box, center: [0.5, 1.75] }],
      ['sweep', { type: 'ball', center: [0, 0, 0], radius: 0.5 }, [4, 0, 0], { type: 'aabb', min: [2, -1, -1], max: [3, 1, 1] }],
      ['push_out', box, wedge],
    ];
    for (const line of ['1', '2', '3']) agree(['--svg', '--line', line, '-'], lines(cases));
  });
});
