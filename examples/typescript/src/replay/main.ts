#!/usr/bin/env node
import { createReadStream, existsSync, statSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { parseArgs } from 'node:util';

import { Session, formats } from './session.js';

const usage = `Answers cases, one JSON object a line, and checks their expectations.
usage: graze-replay [--scalar fixed64|double] FILE    (- reads standard input)`;

async function run(): Promise<number> {
  const { values, positionals } = parseArgs({
    options: {
      scalar: { type: 'string', default: 'fixed64' },
      help: { type: 'boolean', short: 'h' },
    },
    allowPositionals: true,
  });
  if (values.help) return console.log(usage), 0;
  const format = formats.find(({ name }) => name === values.scalar);
  if (!format) throw new Error(`--scalar takes fixed64 or double, not '${values.scalar}'`);
  const [path] = positionals;
  if (path === undefined || positionals.length > 1) throw new Error(`name one FILE\n${usage}`);
  if (path !== '-' && !existsSync(path)) throw new Error(`${path}: no such file`);
  if (path !== '-' && statSync(path).isDirectory()) throw new Error(`${path}: is a folder`);

  const session = new Session(format);
  const input = path === '-' ? process.stdin : createReadStream(path);
  for await (const line of createInterface({ input, crlfDelay: Infinity })) await session.next(line);
  const { cases, errors, checked, missed } = session.totals;
  console.error(
    `${format.name}: cases ${cases}, errors ${errors}, expectations checked ${checked}, missed ${missed}`,
  );
  return errors + missed === 0 ? 0 : 1;
}

try {
  process.exitCode = await run();
} catch (problem) {
  console.error(`graze-replay: ${(problem as Error).message}`);
  process.exitCode = 2;
}
