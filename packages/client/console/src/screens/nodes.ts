import type { Page, Schemas } from '@tickwright/client';
import { chart, type Measure, shardColour } from '../chart.ts';
import {
  aside,
  badge,
  box,
  button,
  code,
  element,
  fill,
  paragraph,
  replaceIfChanged,
} from '../dom.ts';
import { describeError, figure } from '../format.ts';
import { confirm } from '../forms.ts';
import { Samples } from '../samples.ts';
import { follow, header, type LiveData, type Screen } from '../screen.ts';
import { get, send } from '../server.ts';
import { Table } from '../table.ts';

type Node = Schemas['Node'];
type Shard = Schemas['Shard'] & { index: number };

const MEASURES: Measure[] = [
  { title: 'Rooms', rate: 'rooms', unit: '', isSummed: true, leastTop: 2 },
  { title: 'Iteration duration', rate: 'iterationMs', unit: 'ms', isSummed: false, leastTop: 0.1 },
  { title: 'Lateness', rate: 'latenessMs', unit: 'ms', isSummed: false, leastTop: 1 },
  { title: 'Dropped ticks', rate: 'droppedPerSecond', unit: '/ s', isSummed: true, leastTop: 1 },
];

export const nodes: Screen = (visit) => {
  const list = box('stack');
  // By address, as a node's id changes when it hands its rooms over.
  let cards = new Map<string, NodeCard>();
  const live: LiveData = follow(visit, {
    everyMs: 1000,
    load: () => get<Page<Node>>('/api/admin/nodes'),
    show({ items }) {
      // A node that has just restarted may be listed twice, the newer one last.
      const latest = new Map(items.map((node) => [node.url, node]));
      const urls = [...latest.keys()];
      const isSame = urls.join() === [...cards.keys()].join();
      cards = new Map(urls.map((url) => [url, cards.get(url) ?? new NodeCard(url, live)]));
      if (!isSame) fill(list, ...[...cards.values()].map((card) => card.element));
      for (const [url, node] of latest) cards.get(url)?.show(node);
    },
  });
  const summary =
    'Each line is a shard. Times are means over about a second, headed by the slowest shard’s.';
  return [header('Nodes', summary), ...live.errorLines, list];
};

class NodeCard {
  readonly element: HTMLElement;
  readonly #live: LiveData;
  readonly #samples = new Samples();
  readonly #state = box('stack', box(''));
  readonly #charts = box('charts');
  readonly #shards = new Table<Shard>('Shards', [
    { title: 'Shard', cell: ({ index }) => [swatch(index), String(index)] },
    { title: 'Rooms', isNumber: true, cell: (it) => figure(it.rooms) },
    { title: 'Connections', isNumber: true, cell: (it) => figure(it.connections) },
    { title: 'Busy', isNumber: true, cell: (it) => `${it.busy_percent}%` },
    { title: 'Ticks', isNumber: true, cell: (it) => figure(it.ticks) },
    { title: 'Dropped ticks', isNumber: true, cell: (it) => figure(it.dropped_ticks) },
    { title: 'Late inputs', isNumber: true, cell: (it) => figure(it.late_inputs) },
  ]);
  #id = 0;

  constructor(url: string, live: LiveData) {
    this.#live = live;
    const parts = [this.#state, this.#charts, this.#shards.element];
    this.element = element('section', { className: 'card flush node', ariaLabel: url }, ...parts);
  }

  show(node: Node): void {
    this.#id = node.id;
    this.#samples.add(node);
    for (const old of this.#state.children) replaceIfChanged(old, this.#describe(node));
    fill(this.#charts, ...MEASURES.map((measure) => chart(measure, this.#samples.recent)));
    const shards = node.shards.map((shard, index) => ({ ...shard, index }));
    this.#shards.show(shards, ({ index }) => index);
  }

  #describe({ id, url, rules, draining, faults }: Node): HTMLElement {
    const state = draining
      ? badge('Draining', 'warn')
      : faults.length > 0
        ? badge('Not ready', 'bad')
        : badge('Ready', 'good');
    const action = draining
      ? button('Resume', () => this.#live.act(() => this.#setDraining(false)))
      : button('Drain', () => this.#askToDrain(url));
    const title = box(
      '',
      element('h2', {}, url, ' ', state),
      aside(id !== 0 && `Node ${id} · `, 'Rules ', code(rules)),
    );
    const errorLines = faults.map((fault) =>
      element('p', { className: 'alarm' }, describeError(fault)),
    );
    return box('stack', box('spread', title, action), ...errorLines);
  }

  #askToDrain(url: string): void {
    const submit = () => this.#setDraining(true).then(this.#live.refresh);
    confirm(
      { title: 'Drain this node?', verb: 'Drain', submit },
      paragraph(code(url), ' will take no new rooms until it is resumed.'),
      paragraph(
        'Its matches move to other nodes with the same rules, or else are played to their end.',
      ),
    );
  }

  #setDraining(draining: boolean): Promise<void> {
    return send('PUT', `/api/admin/nodes/${this.#id}/drain`, { draining });
  }
}

function swatch(shard: number): HTMLElement {
  const made = element('span', { className: 'swatch' });
  made.style.background = shardColour(shard);
  return made;
}
