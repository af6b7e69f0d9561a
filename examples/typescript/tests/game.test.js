import assert from 'node:assert/strict';
import { test } from 'node:test';

import { Game } from '../playground/dist/game.js';
import { nativeHashes, recording, scalars } from './common.js';

for (const scalar of scalars) {
  test(`${scalar}: the recorded game has C++'s hash on every frame`, async () => {
    const { load } = await import(`graze/${scalar}-2d`);
    const { hashes, rollbacks } = new Game(await load()).follow(recording);
    assert.equal(hashes.length, 10000);
    assert.ok(rollbacks > 200 && new Set(hashes).size > 9000);
    const native = nativeHashes(scalar);
    assert.equal(hashes.findIndex((hash, frame) => hash !== native[frame]), -1);
  });
}
