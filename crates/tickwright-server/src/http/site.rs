/// Where players reach a game, and what it is called.
#[derive(Clone)]
pub(crate) struct Site {
    /// The origin that players use, from which links are built.
    pub(crate) origin: String,
    pub(crate) game: &'static str,
}

impl Site {
    pub(crate) fn is_secure(&self) -> bool {
        self.origin.starts_with("https:")
    }
}
