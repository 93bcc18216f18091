// The commands and flags of a program, read from its help.
import { execFileSync } from 'node:child_process';
import { only } from '../facts.js';

/** Lists the facts of the program at `path` and of all its commands, calling it `name`. */
export function flagFacts(name, path, words = []) {
  // With no environment, as the help would show the values of variables.
  const help = execFileSync(path, [...words, '-h'], { encoding: 'utf8', env: {} });
  const commands = section(help, 'Commands').map((entry) => entry.split(' ')[0]);
  return [
    ...helpFacts([name, ...words].join(' '), help),
    ...commands
      .filter((command) => command !== 'help')
      .flatMap((command) => flagFacts(name, path, [...words, command])),
  ];
}

/** Lists the facts in the short help of one command. */
export function helpFacts(command, help) {
  const usage = /^Usage: \S+(.*)$/m.exec(help)[1];
  const facts = [`${command} is a command`, only(`${command} requires`, requirements(usage))];
  section(help, 'Arguments').forEach((entry, index) => {
    facts.push(`${command} takes argument ${index + 1}`);
    if (/^\S+\.\.\./.test(entry)) facts.push(`${command} takes many of argument ${index + 1}`);
  });
  for (const entry of section(help, 'Options')) {
    const [spellings] = entry.split('  ');
    const value = /[ =][<A-Z]/.test(spellings) ? 'takes a value' : 'is a switch';
    for (const flag of spellings.match(/(?<![\w-])--?[a-zA-Z][\w-]*/g)) {
      facts.push(`${command} ${flag} ${value}`);
      if (spellings.endsWith('...')) facts.push(`${command} ${flag} takes many`);
      facts.push(...notes(entry).map((note) => `${command} ${flag} ${note}`));
    }
  }
  return facts;
}

/** Returns what a usage line has outside square brackets, with arguments by number. */
function requirements(usage) {
  const innermost = /\[[^[\]]*\]/;
  let required = usage;
  while (innermost.test(required)) required = required.replace(innermost, '');
  const flags = required.match(/--[\w-]+/g) ?? [];
  const values = required.replace(/--[\w-]+ <\w+>/g, '').match(/\b[A-Z_]+\b/g) ?? [];
  return [...flags, ...values.map((_, index) => `argument ${index + 1}`)];
}

/** Returns what clap notes in square brackets after a flag's description. */
function notes(entry) {
  const variable = /\[env: (\w+)/.exec(entry)?.[1];
  // A default with a space in it is a description, which may be reworded.
  const fallback = /\[default: ([^\s\]]+)\]/.exec(entry)?.[1];
  const choices = /\[possible values: (.*?)\]/.exec(entry)?.[1].split(', ') ?? [];
  const found = choices.map((choice) => `accepts ${choice}`);
  if (variable !== undefined) found.push(`reads ${variable}`);
  if (fallback !== undefined) found.push(`defaults to ${fallback}`);
  return found;
}

/** Returns the entries under a heading, each on one line with two spaces before its description. */
function section(help, heading) {
  const body = RegExp(`^${heading}:\\n((?: .*\\n)+)`, 'm').exec(help)?.[1] ?? '';
  const entries = body.replace(/\n {10,}/g, '  ').split('\n');
  return entries.map((entry) => entry.trim()).filter((entry) => entry !== '');
}
