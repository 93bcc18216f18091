import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  resolve: {
    alias: {
      '@tickwright/core': fileURLToPath(new URL('packages/core/dist/index.js', import.meta.url)),
      '@tickwright/client': fileURLToPath(new URL('packages/client/src/index.ts', import.meta.url)),
    },
  },
  test: {
    include: ['packages/*/tests/**/*.test.ts', 'games/*/web/src/**/*.test.ts'],
    // Some tests simulate an hour, and must not fail because the machine is busy.
    testTimeout: 120_000,
  },
});
