import { metricFacts } from '../surfaces/metrics.js';
import { testSurface } from './support.js';

const source = `# HELP tickwright_rooms Rooms open.
# TYPE tickwright_rooms gauge
tickwright_rooms{shard="0"} 0
# TYPE tickwright_lateness histogram
tickwright_lateness_bucket{le="0.001"} 7
# EOF
`;

testSurface({
  source,
  listFacts: metricFacts,
  additions: [
    ['other words', 'Rooms open', 'The rooms that are open'],
    ['another reading', '} 7', '} 8'],
    ['another metric', '# EOF', '# TYPE tickwright_loss gauge\ntickwright_loss 0\n# EOF'],
  ],
  breaks: [
    ['a renamed metric', 'tickwright_rooms', 'tickwright_open_rooms', 'tickwright_rooms'],
    ['another kind', 'rooms gauge', 'rooms counter', 'tickwright_rooms is a gauge'],
    ['a renamed label', 'shard=', 'thread=', 'has the label shard'],
    ['a moved bucket', '0.001', '0.002', 'has a bucket at 0.001'],
  ],
});
