// Bundled and run in a page, to give a test the scene and the client without the shell.
export * from '@tickwright/client';
export { mountFight } from '../../web/src/scene/mount.ts';
export { RECIPES } from '../../web/src/sound/recipes.ts';
export { Synthesiser } from '../../web/src/sound/synthesiser.ts';
export { drawSheet, measureMoves } from '../sheet-drawing.ts';
export { rehearsal } from '../sheet-takes.ts';
