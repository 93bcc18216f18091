import { fileURLToPath } from 'node:url';
import { build } from 'vite';

const local = (path) => fileURLToPath(new URL(path, import.meta.url));

/** Built once for all the tests of a worker. */
let bundling: ReturnType<typeof build> | undefined;

/** Loads the scene and the client into the page, as `window.stage`. */
export async function loadStage(page) {
  bundling ??= build({
    configFile: false,
    logLevel: 'error',
    resolve: { alias: { '@tickwright/client': local('../../../../packages/client/src/index.ts') } },
    build: {
      write: false,
      minify: true,
      lib: { entry: local('stage.ts'), formats: ['es'] },
    },
  });
  const [{ output }] = await bundling;
  await page.route('**/stage.js', (route) =>
    route.fulfill({ contentType: 'text/javascript', body: output[0].code }),
  );
  await page.evaluate(`import('/stage.js').then((stage) => { window.stage = stage; })`);
}
