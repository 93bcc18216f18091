// Bundled and run in a page, to give a test the scene and the client without the shell.
export * from '@tickwright/client';
export { mountFight } from '../../web/src/scene/mount.ts';
