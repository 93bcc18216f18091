import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { test } from 'node:test';
import { rustFacts } from '../surfaces/rust.js';
import { readJson } from '../workspace.js';
import { testSurface, versions, withFolder } from './support.js';

// Two crates: `inner`, and then `engine`, which re-exports it.
const source = `
mod private_name {
    pub trait Game: Send {
        const RATE: u32 = 60;
        fn step(&mut self);
        fn name(&self) -> u8 { 0 }
    }
    pub enum Feed { Inputs, Snapshots }
    #[non_exhaustive]
    pub enum Failure { Full }
    #[derive(Clone)]
    pub struct Seat { pub index: u8, hidden: u8 }
    impl Seat {
        pub const VERSION: u8 = 1;
        pub const MAX_COUNT: u8 = 16;
        pub fn new(number: u8) -> Option<Self> { None }
    }
    pub struct Point { pub x: i32 }
    pub fn run<G: Game>(game: G) {}
    #[doc(hidden)]
    pub fn internal() {}
}
pub use private_name::*;
// engine
pub use inner::*;
pub struct Config;
#[cfg(feature = "server")]
pub struct App;
`;

const cases = {
  source,
  additions: [
    ['a renamed private module', 'private_name', 'other_name'],
    ['an item moved to another crate', 'pub struct Config;', ''],
    ['its new home', '// engine', 'pub struct Config;\n// engine'],
    ['a method with a default', 'fn step(&mut self);', 'fn step(&mut self); fn extra(&self) {}'],
    ['a variant of an open enum', '{ Full }', '{ Full, Closed }'],
    ['a field beside a private one', 'hidden: u8', 'hidden: u16, pub team: u8'],
    ['a renamed argument', 'number: u8) -> Option<Self>', 'index: u8) -> Option<Seat>'],
    ['a bound moved to a where clause', '<G: Game>(game: G)', '<G>(game: G) where G: Game'],
    ['a raised version', 'VERSION: u8 = 1', 'VERSION: u8 = 2'],
    ['a changed hidden item', 'fn internal()', 'fn internal(more: u8)'],
    ['an item that needs no feature', '#[cfg(feature = "server")]', ''],
  ],
  breaks: [
    ['a removed function', 'pub fn run', 'fn run', 'engine::run'],
    ['a hidden function', 'pub fn run', '#[doc(hidden)] pub fn run', 'engine::run'],
    ['a dropped re-export', 'inner::*', 'inner::Game', 'engine::Seat: struct'],
    ['a changed argument', 'number: u8', 'number: u16', 'engine::Seat::new: fn(u8)'],
    ['a new bound', 'G: Game', 'G: Game + Clone', 'engine::run'],
    ['a changed field', 'pub index: u8', 'pub index: u16', 'engine::Seat.index: u8'],
    ['a new field of an open struct', 'pub x: i32', 'pub x: i32, pub y: i32', 'has gained y'],
    ['a new required method', 'fn step(', 'fn draw(&self); fn step(', 'has gained draw'],
    ['a new associated type', 'fn step(', 'type View; fn step(', 'has gained View'],
    ['a lost default', '-> u8 { 0 }', '-> u8;', 'has gained name'],
    ['a new supertrait', 'Game: Send', 'Game: Send + Sync', 'supertraits [Send]'],
    ['a new variant', 'Snapshots }', 'Snapshots, Views }', 'has gained Views'],
    ['an enum made open', 'pub enum Feed', '#[non_exhaustive] pub enum Feed', 'has variants'],
    ['a lost derive', '#[derive(Clone)]', '', 'impl Clone for Seat'],
    ['a lost auto trait', 'hidden: u8', 'hidden: std::rc::Rc<u8>', 'impl Send for Seat'],
    ['a changed constant', '= 16', '= 64', 'MAX_COUNT = 16'],
    [
      'an item put behind a feature',
      'pub struct Config',
      '#[cfg(feature = "server")] pub struct Config',
      'engine::Config',
    ],
    ['an item moved to another feature', '"server"', '"other"', '[server] engine::App'],
  ],
};

/** Documents every version at once, each in a module of its own, as rustdoc is slow to start. */
function documentAll(texts) {
  const files = { 'inner.rs': '', 'engine.rs': '' };
  texts.forEach((text, index) => {
    const [inner, engine] = text.replace('inner::', `inner::v${index}::`).split('// engine');
    files['inner.rs'] += `pub mod v${index} { ${inner} }`;
    files['engine.rs'] += `pub mod v${index} { ${engine} }`;
  });
  return withFolder(files, (folder) => {
    const options = { cwd: folder, env: { ...process.env, RUSTC_BOOTSTRAP: '1' } };
    const common = ['--edition=2024', '--crate-type=lib', '--cap-lints=allow'];
    function document(name, ...flags) {
      const json = ['-Zunstable-options', '--output-format=json', '-o', '.'];
      execFileSync('rustdoc', [`${name}.rs`, ...common, ...json, ...flags], options);
      return readJson(join(folder, `${name}.json`));
    }
    execFileSync('rustc', ['inner.rs', ...common, '--emit=metadata'], options);
    const dependency = '--extern=inner=libinner.rmeta';
    const none = document('engine', dependency);
    const server = document('engine', dependency, '--cfg=feature="server"');
    const byFeature = new Map(Object.entries({ none, server, cluster: server }));
    const implied = (feature) => (feature === 'cluster' ? ['server'] : []);
    return new Map([
      ['inner', { full: document('inner'), byFeature: new Map(), implied }],
      ['engine', { full: server, byFeature, implied }],
    ]);
  });
}

const texts = versions(cases);
const crates = documentAll(texts);
const recorded = rustFacts(crates);
const checked = rustFacts(crates, recorded);

function listFacts(text, released) {
  const module = `::v${texts.indexOf(text)}::`;
  const facts = released === undefined ? recorded : checked;
  return facts.filter((fact) => fact.includes(module)).map((fact) => fact.replace(module, '::'));
}

testSurface({ ...cases, listFacts });

test('a fact is recorded only under the least feature that makes it true', () => {
  const aboutApp = listFacts(cases.source).filter((fact) => fact.endsWith('engine::App: struct'));
  assert.deepEqual(aboutApp, ['[server] engine::App: struct']);
});
