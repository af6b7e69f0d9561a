#!/usr/bin/env node
import { createReadStream, existsSync, statSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { parseArgs } from 'node:util';

import { quoted } from '../error.js';
import { svgOf } from './picture.js';
import { type Observer, Session, formats, scalars } from './session.js';

const usage = `Answers cases, one JSON object a line, and checks their expectations.
Usage: graze-replay [OPTIONS] FILE

  FILE                       The cases, or - for standard input
  -h,--help                  Print this help message and exit
  --scalar fixed64|double    The scalar to compute in; fixed64 by default
  --svg                      Draws the first case on standard output
  --line NUMBER              With --svg, draws the case on this line instead`;

function fail(cause: string): never {
  console.error(`graze-replay: ${cause}`);
  process.exit(2);
}

async function replay(path: string, session: Session): Promise<void> {
  if (path !== '-' && !existsSync(path)) fail(`${path}: no such file`);
  if (path !== '-' && statSync(path).isDirectory()) fail(`${path}: is a folder`);
  // Lines stay bytes until they have shown that they are not UTF-16.
  const input = (path === '-' ? process.stdin : createReadStream(path)).setEncoding('latin1');
  let isFirst = true;
  for await (const line of createInterface({ input, crlfDelay: Infinity })) {
    if (isFirst && /^(\xFF\xFE|\xFE\xFF)/.test(line)) return session.refuseEncoding();
    isFirst = false;
    await session.next(Buffer.from(line, 'latin1').toString());
  }
}

async function run(): Promise<number> {
  const { values, positionals } = parseArgs({
    options: {
      scalar: { type: 'string', default: 'fixed64' },
      svg: { type: 'boolean' },
      line: { type: 'string' },
      help: { type: 'boolean', short: 'h' },
    },
    allowPositionals: true,
  });
  const { scalar, svg, line } = values;
  if (values.help) return console.log(usage), 0;
  if (!scalars.includes(scalar)) fail(`unknown scalar ${quoted(scalar)}`);
  const format = formats.find(({ name }) => name === scalar) ?? fail(`this build leaves out ${quoted(scalar)}`);
  if (line !== undefined && !svg) fail('--line requires --svg');
  if (line !== undefined && !/^0*[1-9]\d*$/.test(line)) fail(`--line takes a number from 1, not ${quoted(line)}`);
  const [path] = positionals;
  if (path === undefined || positionals.length > 1) fail(`name one FILE\n${usage}`);

  let picture = '';
  const draw: Observer = (at, ...asked) => {
    if (picture || (line !== undefined && at !== Number(line))) return;
    picture = svgOf(...asked);
    console.error(`line ${at}: drawn`);
  };
  const session = svg ? new Session(format, console.error, draw) : new Session(format, console.log);
  await replay(path, session);
  if (svg && !picture) fail(`there is no case to draw${line === undefined ? '' : ` on line ${Number(line)}`}`);
  process.stdout.write(picture);
  const { cases, errors, checked, missed } = session.totals;
  console.error(
    `${format.name}: cases ${cases}, errors ${errors}, expectations checked ${checked}, missed ${missed}`,
  );
  return errors + missed === 0 ? 0 : 1;
}

process.stdout.on('error', () => fail('the answers cannot be written'));
process.exitCode = await run().catch((problem: Error) => fail(problem.message));
