//! Lining an old state up with a new one. Without this, one more item in a list would shift, and so
//! resend, everything after it.

/// The most splices in one delta.
pub(super) const MAX_SPLICES: usize = 32;
/// With no more changed words than this, looking for what has shifted is not worth the time.
const FEW_CHANGES: usize = 64;
/// How far a shift is looked for, in words.
pub(super) const REACH: usize = 64;
/// How many words in a row must match to show a shift.
const RUN: usize = 16;

/// Inserts `change` zeros at `at`, or if it is negative removes that many words there.
#[derive(Clone, Copy)]
pub(super) struct Splice {
    pub(super) at: usize,
    pub(super) change: isize,
}

impl Splice {
    pub(super) fn apply(self, words: &mut Vec<u64>) {
        let removed = (-self.change).max(0) as usize;
        let inserted = self.change.max(0) as usize;
        words.splice(self.at..self.at + removed, std::iter::repeat_n(0, inserted));
    }
}

/// The splices that, in order, give `old` the length of `new` and leave few words to differ.
pub(super) fn line_up(old: &[u64], new: &[u64]) -> Vec<Splice> {
    let single: Vec<Splice> = resize(old, new).into_iter().collect();
    let mut several = if changes(old, new) > FEW_CHANGES { shifts(old, new) } else { Vec::new() };
    if several.is_empty() {
        return single;
    }
    let spliced = |splices: &[Splice]| {
        let mut words = old.to_vec();
        for splice in splices {
            splice.apply(&mut words);
        }
        words
    };
    several.extend(resize(&spliced(&several), new));
    // Words that repeat can pass for a shift, so the plain way gets its chance.
    let cost = |splices: &[Splice]| changes(&spliced(splices), new) + 2 * splices.len();
    if cost(&several) < cost(&single) { several } else { single }
}

fn changes(old: &[u64], new: &[u64]) -> usize {
    old.iter().zip(new).filter(|(old, new)| old != new).count()
}

/// The one splice that evens the lengths where it makes the most words line up.
fn resize(old: &[u64], new: &[u64]) -> Option<Splice> {
    if old.len() == new.len() {
        return None;
    }
    let shared = old.len().min(new.len());
    let old_tail = &old[old.len() - shared..];
    let new_tail = &new[new.len() - shared..];
    // How many more words line up than with the splice at the very start.
    let mut gain = 0;
    let mut best_gain = 0;
    let mut best_at = 0;
    for at in 0..shared {
        if old[at] == new[at] {
            gain += 1;
        }
        if old_tail[at] == new_tail[at] {
            gain -= 1;
        }
        if gain >= best_gain {
            best_gain = gain;
            best_at = at + 1;
        }
    }
    Some(Splice { at: best_at, change: new.len() as isize - old.len() as isize })
}

/// Follows runs of unchanged words that have moved, as when a list loses one item and gains
/// another.
fn shifts(mut old: &[u64], new: &[u64]) -> Vec<Splice> {
    let mut splices = Vec::new();
    let mut at = 0;
    while old.len().min(new.len() - at) >= RUN && splices.len() < MAX_SPLICES - 1 {
        let was = &old[..RUN];
        let is = &new[at..at + RUN];
        let find = |run: &[u64], words: &[u64]| {
            words.windows(RUN).take(REACH + 1).position(|it| it[0] == run[0] && it == run)
        };
        if changes(was, is) < RUN / 8 {
            old = &old[RUN..];
            at += RUN;
        } else if let Some(removed) = find(is, old) {
            splices.push(Splice { at, change: -(removed as isize) });
            old = &old[removed..];
        } else if let Some(inserted) = find(was, &new[at..]) {
            splices.push(Splice { at, change: inserted as isize });
            at += inserted;
        } else {
            old = &old[RUN / 2..];
            at += RUN / 2;
        }
    }
    splices
}
