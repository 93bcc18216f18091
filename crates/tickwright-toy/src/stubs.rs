/// Fills in the named items of `impl Game`, so that an example in the API's documentation can show
/// only the item that it is about. `ids` is `NAME` and `VERSION`, `types` is all five associated
/// types, and `rules` is `new`, `step` and `outcome`.
#[macro_export]
macro_rules! stubs {
    (ids) => {
        const NAME: &'static str = "example";
        const VERSION: u32 = 1;
    };
    (types) => {
        $crate::stubs!(Controls Settings Options Command Event);
    };
    (rules) => {
        $crate::stubs!(new step outcome);
    };
    (Controls) => {
        type Controls = $crate::Pad;
    };
    (new) => {
        fn new(_: u64, _: &tickwright_core::Setup<Self>) -> Self {
            Self::default()
        }
    };
    (step) => {
        fn step(&mut self, _: &mut tickwright_core::Context<'_, Self>) {}
    };
    (outcome) => {
        fn outcome(&self) -> Option<tickwright_core::Outcome> {
            None
        }
    };
    ($unused_type:ident) => {
        type $unused_type = ();
    };
    ($($item:ident)*) => {
        $($crate::stubs!($item);)*
    };
}
