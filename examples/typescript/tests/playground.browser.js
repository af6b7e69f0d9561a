import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { after, test } from 'node:test';

import { chromium } from 'playwright-core';

import { nativeHashes, path, recording, replay, scalars } from './common.js';

const server = spawn(process.execPath, [path('../tools/serve.js'), '0']);
process.on('exit', () => server.kill());
const address = String((await once(server.stdout, 'data'))[0]).trim();
const browser = await chromium.launch({
  executablePath:
    process.env.CHROMIUM ?? execFileSync('sh', ['-c', 'command -v chromium'], { encoding: 'utf8' }).trim(),
  args: ['--disable-gpu', '--disable-quic', '--disable-background-networking', '--disable-component-update', '--disable-sync'],
});
after(async () => {
  await browser.close();
  server.kill();
});

async function open(t, options = {}) {
  const page = await browser.newPage({ permissions: ['clipboard-read', 'clipboard-write'], ...options });
  const problems = [];
  page.on('pageerror', (problem) => problems.push(problem));
  t.after(async () => {
    await page.close();
    assert.deepEqual(problems, []);
  });
  await page.goto(address);
  await page.waitForSelector('main');
  return page;
}

const value = (page, key) => page.locator(`dt:text-is("${key}") + dd`).textContent();

async function middle(page, selector) {
  await page.locator(selector).scrollIntoViewIfNeeded();
  const { x, y, width, height } = await page.locator(selector).boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

async function drag(page, selector, dx, dy) {
  const { x, y } = await middle(page, selector);
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + dx, y + dy, { steps: 3 });
  await page.mouse.up();
}

/** The answer of graze-replay to what the button copies. */
async function copied(page, selector) {
  await page.click(selector);
  await page.waitForSelector(`${selector} ~ [role=status]:text("Copied.")`);
  const { status, stdout } = replay(['-'], await page.evaluate(() => navigator.clipboard.readText()));
  assert.equal(status, 0, stdout);
  return JSON.parse(stdout).answer;
}

test("the recorded game has C++'s hash on every frame", async (t) => {
  const page = await open(t);
  for (const scalar of scalars) {
    const { hashes } = await page.evaluate(async ([name, text]) => {
      const { load } = await import(`/dist/${name}-2d.js`);
      const { Game } = await import('/playground/dist/game.js');
      return new Game(await load()).follow(text);
    }, [scalar, recording]);
    const native = nativeHashes(scalar);
    assert.equal(hashes.length, 10000);
    assert.equal(hashes.findIndex((hash, frame) => hash !== native[frame]), -1);
  }
});

test('dragging and turning change the answers, which replay gives too', async (t) => {
  const page = await open(t);
  assert.equal(await value(page, 'Relation'), 'penetrating');
  const first = await value(page, 'Contact');
  await drag(page, '#turn-a', 40, 0);
  assert.notEqual(await value(page, 'Contact'), first);
  const { depth } = await copied(page, '[data-query=contact]');
  assert.ok((await value(page, 'Contact')).startsWith(`depth ${depth} `));
  await drag(page, '#a', -150, 100);
  assert.equal(await value(page, 'Manifold'), 'none');
  await drag(page, '#tip', 0, 150);
  const { t: time } = await copied(page, '[data-query=sweep]');
  assert.ok((await value(page, 'Sweep')).includes(`t = ${time} `));
});

test('float is wrong where graze is right', async (t) => {
  const page = await open(t);
  assert.match(await page.textContent('#float-errors'), /float: [1-9]\d* of 4096 wrong/);
  assert.equal(await value(page, 'Sides'), 'float: on the line\ngraze: right');
  assert.equal(await copied(page, '#floats .copy button'), '-1');
});

test('the keyboard runs and jumps', async (t) => {
  const page = await open(t);
  const passes = (key, limit) =>
    page.waitForFunction(([k, x]) => document.getElementById('hero').getAttribute(k) > x, [key, limit]);
  await page.click('#platformer svg');
  await page.keyboard.press('Space');
  await passes('y', 1.2);
  await page.keyboard.down('ArrowRight');
  await passes('x', 4);
  assert.equal((await copied(page, '#platformer .copy button')).started_inside, false);
});

test('a finger drags a shape on a small screen', async (t) => {
  const page = await open(t, { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true });
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= 360));
  const { x, y } = await middle(page, '#b');
  const session = await page.context().newCDPSession(page);
  const touch = (type, ...touchPoints) => session.send('Input.dispatchTouchEvent', { type, touchPoints });
  await touch('touchStart', { x, y });
  await touch('touchMove', { x: x + 80, y: y + 40 });
  await touch('touchEnd');
  await page.waitForSelector('dd:text-is("apart")');
});

test('a failure to load is told', async () => {
  const page = await browser.newPage();
  await page.route('**/*.wasm', (route) => route.fulfill({ status: 404 }));
  await page.goto(address);
  assert.match(await page.textContent('#status.failed'), /could not be loaded: .* 404/);
  assert.ok(await page.isHidden('main'));
  await page.close();
});
