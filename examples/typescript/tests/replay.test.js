import assert from 'node:assert/strict';
import { existsSync, readFileSync, readdirSync } from 'node:fs';
import { test } from 'node:test';

import { path, replay, scalars } from './common.js';

for (const scalar of scalars) {
  for (const folder of ['proptests/cases', '../shared/cases']) {
    const where = process.env.GRAZE_SHARED_CASES && folder.includes('shared')
      ? process.env.GRAZE_SHARED_CASES
      : path(`../../../${folder}`);
    test(`${scalar}: ${folder}`, { skip: !existsSync(where) && `there is no ${folder}` }, () => {
      const lines = readdirSync(where)
        .filter((name) => name.endsWith('.jsonl'))
        .flatMap((name) => readFileSync(`${where}/${name}`, 'utf8').split('\n'))
        .filter((line) => line.trim() && (JSON.parse(line).scalars?.includes(scalar) ?? true));
      const { status, stdout, stderr } = replay(['--scalar', scalar, '-'], lines.join('\n'));
      assert.deepEqual(stdout.match(/^\{"error".*/gm), null);
      assert.equal(status, 0, stderr);
      assert.match(stderr, new RegExp(`cases ${lines.length}, errors 0, expectations checked [1-9]`));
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
