import { helpFacts } from '../surfaces/flags.js';
import { testSurface } from './support.js';

const source = `Play matches

Usage: pong load [OPTIONS] --url <URL> <FILE>...

Arguments:
  <FILE>...  Replays

Options:
      --url <URL>    The server [env: TICKWRIGHT_URL=]
      --feed <FEED>
          What is sent [default: inputs] [possible values: inputs, snapshots]
      --json         Print JSON
  -h, --help         Print help
`;

testSurface({
  source,
  listFacts: (help) => helpFacts('game load', help),
  additions: [
    ['other words', 'The server', 'Where to connect'],
    ['another flag', 'Options:\n', 'Options:\n      --sign-in  Sign in first\n'],
    ['another choice', 'snapshots]', 'snapshots, views]'],
    ['a flag that may be left out', ' --url <URL> <FILE>', ' <FILE>'],
  ],
  breaks: [
    ['a renamed flag', '--json', '--as-json', 'game load --json'],
    ['a lost short flag', '-h, ', '    ', 'game load -h'],
    ['a switch that takes a value', '--json ', '--json <ON> ', '--json is a switch'],
    ['a renamed variable', 'TICKWRIGHT_URL', 'TICKWRIGHT_SERVER', 'reads TICKWRIGHT_URL'],
    ['another default', 'default: inputs', 'default: snapshots', 'defaults to inputs'],
    ['a lost choice', ', snapshots]', ']', 'accepts snapshots'],
    ['a new required flag', '[OPTIONS]', '[OPTIONS] --feed <FEED>', 'has gained --feed'],
    ['one file for many', '<FILE>...', '<FILE>', 'takes many of argument 1'],
  ],
});
