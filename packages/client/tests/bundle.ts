import { fileURLToPath } from 'node:url';
import { build } from 'vite';

const INDEX = fileURLToPath(new URL('../src/index.ts', import.meta.url));

/** A minified module of these exports of the package, such as `{ play }` or `*`. */
export async function bundle(exports) {
  const entry = {
    name: 'entry',
    resolveId: (id) => (id === 'entry' ? '\0entry' : null),
    load: (id) => (id === '\0entry' ? `export ${exports} from ${JSON.stringify(INDEX)};` : null),
  };
  const { output } = await build({
    configFile: false,
    logLevel: 'error',
    plugins: [entry],
    build: {
      write: false,
      rolldownOptions: { input: 'entry', preserveEntrySignatures: 'strict' },
    },
  });
  return output[0].code;
}
