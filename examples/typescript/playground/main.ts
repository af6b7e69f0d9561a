import { load } from 'graze/fixed64-2d';

import { startFloats } from './floats.js';
import { find } from './page.js';
import { startPlatformer } from './platformer.js';
import { startShapes } from './shapes.js';

export async function start(): Promise<void> {
  const g = await load();
  startShapes(g, find(document, '#shapes'));
  startFloats(g, find(document, '#floats'));
  startPlatformer(g, find(document, '#platformer'));
  find<HTMLElement>(document, 'main').hidden = false;
}
