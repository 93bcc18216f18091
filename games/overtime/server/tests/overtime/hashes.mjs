// Prints the hash after each tick of random play, one a line, from the rules that a server serves.
const [url, seed, ticks] = process.argv.slice(2);

const source = await (await fetch(`${url}/tickwright/rules.js`)).text();
const rules = await import(`data:text/javascript,${encodeURIComponent(source)}`);
await rules.default({ module_or_path: `${url}/tickwright/rules.wasm` });
console.log(rules.hashes(Number(seed), Number(ticks)).join('\n'));
