// Serves the playground to this machine alone: node serve.js [PORT]. Port 0 takes any that is free.
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';

const types = { html: 'text/html', css: 'text/css', js: 'text/javascript', wasm: 'application/wasm' };

const server = createServer(async (request, response) => {
  const asked = request.url.split('?')[0].replace(/^\/playground\/$/, '$&index.html');
  if (asked === '/') return response.writeHead(302, { location: '/playground/' }).end();
  const [path, extension] = /^\/(?:dist|playground)(?:\/[\w-]+)+\.(html|css|js|wasm)$/.exec(asked) ?? [];
  const body = path && (await readFile(new URL(`..${path}`, import.meta.url)).catch(() => null));
  if (!body) return response.writeHead(404).end('not found');
  response.writeHead(200, { 'content-type': types[extension], 'cache-control': 'no-cache' }).end(body);
});

function fail(cause) {
  console.error(`playground: ${cause}; name another port, as in ./dev playground 8081`);
  process.exit(2);
}

const port = process.argv[2] ?? '8080';
if (!/^\d+$/.test(port) || port > 65535) fail(`'${port}' is not a port`);
server.on('error', (problem) => fail(problem.message));
server.listen(Number(port), '127.0.0.1', () => {
  console.log(`http://127.0.0.1:${server.address().port}/playground/`);
});
