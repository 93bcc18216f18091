import { defineConfig } from '@playwright/test';
import games from '../../../playwright.config.ts';

// A test may have to compile the engine first.
export default defineConfig({
  ...games,
  workers: 1,
  fullyParallel: false,
  testMatch: '*.spec.ts',
  timeout: 1_200_000,
});
