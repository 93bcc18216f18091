// `cargo run` builds the page for development, and `cargo build --release` for production.
const debug = process.env.NODE_ENV === 'development';

export default { build: { sourcemap: debug, minify: !debug } };
