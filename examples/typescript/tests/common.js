import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

export const path = (name) => fileURLToPath(new URL(name, import.meta.url));

/** Those that tools/check was asked for. */
export const scalars = (process.env.GRAZE_SCALARS ?? 'fixed64').split(' ');

export const recording = readFileSync(path('recording.txt'), 'utf8');

/** The recorded game's hash at each frame, from C++. tools/check writes them. */
export function nativeHashes(scalar) {
  const file = path(`../../../build/typescript/${scalar}-hashes.txt`);
  if (!existsSync(file)) throw new Error(`${file} is missing; run tools/check`);
  return readFileSync(file, 'utf8').trim().split('\n');
}

export const replay = (args, input) =>
  spawnSync(process.execPath, [path('../dist/replay/main.js'), ...args], {
    input,
    encoding: 'utf8',
    maxBuffer: 1 << 28,
  });
