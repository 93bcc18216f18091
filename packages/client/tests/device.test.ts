import { expect, test, vi } from 'vitest';
import { DeviceGroup } from '../src/devices/device.ts';
import { stubPage } from './stub-page.ts';

function device() {
  const self = {
    stop: vi.fn(),
    poll: vi.fn(),
    listen(report) {
      self.report = report;
      return self.stop;
    },
  };
  return self;
}

function pair(report = vi.fn()) {
  const clear = vi.fn();
  const group = new DeviceGroup({ sample: report, clear });
  const [first, second] = [device(), device()];
  const detachFirst = group.attach(first);
  group.attach(second);
  return { group, report, clear, first, second, detachFirst };
}

test('a button is down while any device holds it', () => {
  const { report, first, second } = pair();
  first.report({ buttons: { fire: true } });
  second.report({ buttons: { fire: true } });
  second.report({ buttons: { fire: false } });
  first.report({});
  expect(report.mock.calls.map(([{ buttons }]) => buttons.fire)).toEqual([true, true, true, false]);
});

test('an axis follows the device that pushes it furthest', () => {
  const { report, first, second } = pair();
  first.report({ axes: { x: -0.75, y: 0.25 } });
  second.report({ axes: { x: 0.5, y: 0.5 } });
  expect(report).toHaveBeenLastCalledWith({ buttons: {}, axes: { x: -0.75, y: 0.5 } });
});

test('a detached device lets go of what it held and is heard no more', () => {
  const { group, report, first, second, detachFirst } = pair();
  first.report({ buttons: { fire: true } });
  second.report({ buttons: { jump: true } });
  detachFirst();
  detachFirst();
  first.report({ buttons: { fire: true } });
  group.poll();

  expect(report).toHaveBeenLastCalledWith({ buttons: { jump: true }, axes: {} });
  expect(first.stop).toHaveBeenCalledOnce();
  expect(first.poll).not.toHaveBeenCalled();
  expect(second.poll).toHaveBeenCalledOnce();
});

test("a refused frame does not spoil another device's", () => {
  const { report, first, second } = pair(
    vi.fn(({ buttons }) => {
      if ('frie' in buttons) throw new Error('no such button');
    }),
  );
  expect(() => first.report({ buttons: { frie: true } })).toThrow('no such button');
  second.report({ buttons: { fire: true } });
  expect(report).toHaveBeenLastCalledWith({ buttons: { fire: true }, axes: {} });
});

test('losing focus cancels what any device holds, until the group is cleared', () => {
  const { loseFocus } = stubPage();
  const { group, report, clear, first, second } = pair();
  first.report({ buttons: { fire: true }, axes: { x: 1 } });
  loseFocus();
  expect(clear).toHaveBeenCalledOnce();
  second.report({ buttons: { jump: true } });
  expect(report).toHaveBeenLastCalledWith({ buttons: { jump: true }, axes: {} });

  group.clear();
  loseFocus();
  expect(clear).toHaveBeenCalledOnce();
});
