import { defineConfig } from '@playwright/test';
import tests from '../../playwright.config.ts';

export default defineConfig({
  ...tests,
  workers: 1,
  fullyParallel: false,
  testDir: '.',
  testMatch: '*.spec.ts',
});
