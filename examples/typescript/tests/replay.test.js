import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { test } from 'node:test';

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
  for (const args of [[], ['absent.jsonl'], ['--scalar', 'half', '-'], ['--fast', '-']]) {
    assert.equal(replay(args, '').status, 2);
  }
});
