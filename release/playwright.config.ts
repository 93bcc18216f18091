import { defineConfig } from '@playwright/test';
import games from '../playwright.config.ts';

export default defineConfig({ workers: 1, forbidOnly: true, timeout: 120_000, use: games.use });
