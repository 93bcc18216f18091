// The game that the first release's `tickwright new` wrote, on the engine as it is now.
import { join } from 'node:path';
import { expect, test } from '@playwright/test';
import { built, Project, ROOT } from './project.ts';

test('the released starter builds, passes its test, type-checks and plays', async ({ browser }) => {
  const project = Project.mirrored('starter');
  const output = project.run('cargo', 'test', '--workspace', '--test=determinism');
  expect(output).toContain('every_machine_plays_the_same_match ... ok');

  await project.serve(built('released-starter'));
  try {
    const host = await browser.newPage();
    const guest = await browser.newPage();
    await host.goto(project.url);
    await host.getByRole('button', { name: 'Invite friends' }).click();
    await guest.goto(await host.getByLabel('Invitation link').inputValue());
    await expect(guest.locator('[data-phase=playing]')).toBeVisible();
    await Promise.all([host.close(), guest.close()]);
    project.run(join(ROOT, 'node_modules/.bin/tsc'), '-p', 'web');
  } finally {
    await project.stop();
  }
});
