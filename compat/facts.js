// A fact is one line of text that is true of a release, such as a function's signature. A later
// version keeps the promise if the same line is true of it, so whatever it adds does no harm.
//
// Some lists must not grow, such as an exhaustive enum's variants or a request's required fields.
// Such a list is one fact, written by `only`, which a shorter list also keeps.

const ONLY = ' only: ';

/** Writes the fact that `subject` has these members and no others. */
export function only(subject, members) {
  return `${subject}${ONLY}[${[...new Set(members)].sort().join(', ')}]`;
}

/** Describes each released fact that is not true of `current`, with what is true in its place. */
export function brokenPromises(released, current) {
  const facts = new Set(current);
  const lists = current.filter((fact) => fact.includes(ONLY)).map(parseList);
  const broken = [];
  for (const fact of released.filter((fact) => !facts.has(fact))) {
    if (!fact.includes(ONLY)) {
      broken.push(fact);
      continue;
    }
    const { subject, members } = parseList(fact);
    const additions = lists
      .filter((list) => list.subject === subject)
      .map((list) => list.members.filter((member) => !members.includes(member)));
    if (additions.length === 0) {
      broken.push(fact);
    } else if (additions.every((added) => added.length > 0)) {
      broken.push(`${fact}, but has gained ${additions[0].join(', ')}`);
    }
  }
  return broken;
}

function parseList(fact) {
  const [subject, list] = fact.split(ONLY);
  const members = list.slice(1, -1).split(', ');
  return { subject, members: members.filter((member) => member !== '') };
}
