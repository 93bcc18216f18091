use std::sync::Arc;

/// One place among a limited number, which is free again when this is dropped. Dropping it takes no
/// lock, so a shard may.
pub(crate) type Permit = Arc<()>;
