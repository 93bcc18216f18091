/** With SHOTS set to a folder, pictures the page there, at a desktop's size and a phone's. */
export async function shoot(page, name) {
  if (process.env.SHOTS === undefined) return;
  const before = page.viewportSize();
  for (const [width, height] of [
    [1100, 680],
    [390, 720],
  ]) {
    await page.setViewportSize({ width, height });
    await page.screenshot({ path: `${process.env.SHOTS}/${name}-${width}.png` });
  }
  await page.setViewportSize(before);
}
