import { featureFacts } from '../surfaces/features.js';
import { readWorkspace } from '../workspace.js';
import { testSurface, withFolder } from './support.js';

// The manifests of two crates: `engine`, and then `parts`, which it depends on.
const source = `
[dependencies]
parts = { path = "parts", optional = true, features = ["mail"] }
[features]
default = ["server"]
server = ["dep:parts", "parts/postgres"]
# parts
[features]
mail = []
postgres = []
`;

function listFacts(text) {
  const [engine, parts] = text.split('# parts');
  const header = (name) => `[package]\nname = "${name}"\nversion = "1.0.0"\nedition = "2024"\n`;
  const files = {
    'Cargo.toml': `[workspace]\n${header('engine')}${engine}`,
    'src/lib.rs': '',
    'parts/Cargo.toml': header('parts') + parts,
    'parts/src/lib.rs': '',
  };
  return withFolder(files, (folder) => featureFacts(readWorkspace(folder).published));
}

testSurface({
  source,
  listFacts,
  additions: [
    [
      'a feature split in two',
      'server = ["dep:parts", "parts/postgres"]',
      'server = ["postgres", "small"]\npostgres = ["parts?/postgres"]\nsmall = ["dep:parts"]',
    ],
  ],
  breaks: [
    ['a renamed feature', 'server', 'host', 'engine/server is a feature'],
    ['a smaller default', 'default = ["server"]', 'default = []', 'default turns on engine/server'],
    ['a feature that turns on less', ', "parts/postgres"', '', 'server turns on parts/postgres'],
    ['a dependency with less', ', features = ["mail"]', '', 'server turns on parts/mail'],
    ['a crate held back', '# parts', '# parts\npublish = false', 'parts is published'],
  ],
});
