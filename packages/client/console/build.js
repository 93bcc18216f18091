// Run by tickwright-build, on a copy of this folder that has the client in its node_modules.
import { build } from 'esbuild';

await build({
  entryPoints: ['index.html', 'src/main.ts', 'src/style.css'],
  entryNames: '[name]',
  loader: { '.html': 'copy' },
  outdir: 'dist',
  bundle: true,
  minify: true,
  format: 'esm',
  target: 'es2023',
  // tsconfig.json refers to files outside the copy.
  tsconfigRaw: {},
  logLevel: 'warning',
});
