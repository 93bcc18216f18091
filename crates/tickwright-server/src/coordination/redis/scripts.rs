//! The Lua scripts that are run in Redis. Each file says what its arguments are.

use std::sync::LazyLock;

use redis::Script;

macro_rules! scripts {
    ($($name:ident = $file:literal,)*) => {$(
        pub(super) static $name: LazyLock<Script> = LazyLock::new(|| {
            Script::new(concat!(include_str!("scripts/prelude.lua"), include_str!($file)))
        });
    )*};
}

scripts! {
    CALL = "scripts/call.lua",
    CLAIM = "scripts/claim.lua",
    GOSSIP = "scripts/gossip.lua",
    JOIN = "scripts/join.lua",
    JOURNAL = "scripts/journal.lua",
    LOCATE = "scripts/locate.lua",
    OFFER = "scripts/offer.lua",
    PAGE = "scripts/page.lua",
    PUBLISH = "scripts/publish.lua",
    RELEASE = "scripts/release.lua",
    ROOMS_OF = "scripts/rooms_of.lua",
    SEAL = "scripts/seal.lua",
    SWAP = "scripts/swap.lua",
    TURN = "scripts/turn.lua",
    UNCLAIM = "scripts/unclaim.lua",
}
