use icu_normalizer::ComposingNormalizerBorrowed as Normalizer;
use icu_properties::props::{DefaultIgnorableCodePoint, GeneralCategory, GeneralCategoryGroup};
use icu_properties::{CodePointMapData, CodePointSetData};
use unicase::UniCase;

use super::error::Error;

/// What is shown in place of the name of an account that has been deleted.
pub(crate) const DELETED_NAME: &str = "Deleted player";

const MAX_CHARS: usize = 32;
/// No spelling of a name is longer, so no more than this is ever normalised.
const MAX_READ_CHARS: usize = 256;
/// More than any script needs, and too few to spill over other people's lines.
const MAX_MARKS_IN_A_ROW: usize = 4;
/// Persian, the Indic scripts and emoji are spelt with these.
const JOINERS: [char; 2] = ['\u{200c}', '\u{200d}'];

/// A player's name: one line of visible text, in any script.
#[derive(Debug)]
pub(crate) struct Name(String);

impl Name {
    /// Checks a name that someone has chosen.
    pub(crate) fn chosen(text: &str) -> Result<Name, Error> {
        let name = Name(tidy(text));
        let chars: Vec<char> = name.0.chars().collect();
        let key = name.key();
        if !(1..=MAX_CHARS).contains(&chars.len()) || key.is_empty() {
            return Err(Error::invalid(format!("a name must have 1 to {MAX_CHARS} characters")));
        }
        if let Some(hidden) = chars.iter().find(|it| is_hidden(**it)) {
            let code = u32::from(*hidden);
            let why = format!("a name cannot hold the invisible character U+{code:04X}");
            return Err(Error::invalid(why));
        }
        let is_mark = |it: &char| is_in(GeneralCategoryGroup::Mark, *it);
        if chars.windows(MAX_MARKS_IN_A_ROW + 1).any(|run| run.iter().all(is_mark)) {
            let why = format!("a letter of a name may carry {MAX_MARKS_IN_A_ROW} marks");
            return Err(Error::invalid(why));
        }
        if is_reserved(&key) {
            return Err(Error::invalid("that name is like those that the game gives out"));
        }
        Ok(name)
    }

    /// Takes a name that the game vouches for, less whatever cannot be shown.
    pub(crate) fn given(text: &str) -> Name {
        Name(tidy(text).chars().filter(|it| !is_hidden(*it)).take(MAX_CHARS).collect())
    }

    pub(crate) fn of_guest(id: &str) -> Name {
        Name(format!("Guest {}", id[..4].to_ascii_uppercase()))
    }

    pub(crate) fn text(&self) -> &str {
        &self.0
    }

    pub(crate) fn key(&self) -> String {
        name_key(&self.0)
    }
}

/// What is left of a name without its case, Unicode form, invisible characters and extra spaces.
pub(crate) fn name_key(text: &str) -> String {
    let ignorable = CodePointSetData::new::<DefaultIgnorableCodePoint>();
    let pass = |text: &str| {
        let folded = UniCase::unicode(Normalizer::new_nfkc().normalize(text)).to_folded_case();
        folded.replace(|it| ignorable.contains(it), "")
    };
    // Folding can undo normalising, and the other way round. Unicode's caseless match runs both twice.
    let once = pass(&tidy(text));
    let twice = pass(&once);
    tidy(&Normalizer::new_nfkc().normalize(&twice))
}

fn tidy(text: &str) -> String {
    let text: String = text.trim().chars().take(MAX_READ_CHARS).collect();
    let words: Vec<&str> = text.split_whitespace().collect();
    Normalizer::new_nfc().normalize(&words.join(" ")).into()
}

fn is_hidden(character: char) -> bool {
    is_in(GeneralCategoryGroup::Other, character) && !JOINERS.contains(&character)
}

fn is_in(group: GeneralCategoryGroup, character: char) -> bool {
    group.contains(CodePointMapData::<GeneralCategory>::new().get(character))
}

fn is_reserved(key: &str) -> bool {
    match key.split_once(' ') {
        Some(("guest", rest)) => rest.len() == 4,
        Some(("player" | "computer", rest)) => rest.parse::<u8>().is_ok(),
        _ => ["computer", "deleted player"].contains(&key),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_that_differ_only_in_case_form_or_spacing_share_a_key() {
        for spellings in [
            &["Zoë", "ZOE\u{308}", "Ｚｏë", " zoë\u{200d} ", "zoe\u{200c}\u{308}"][..],
            &["Straße", "STRASSE", "STRAẞE"],
            &["ΟΔΥΣΣΕΥΣ", "οδυσσευς", "οδυσσευσ"],
            &["한글", "\u{1112}\u{1161}\u{11ab}\u{1100}\u{1173}\u{11af}"],
            &["a b", "a\u{a0}\u{3000}b", "𝐀 ⓑ"],
        ] {
            for spelling in spellings {
                assert_eq!(
                    Name::chosen(spelling).unwrap().key(),
                    name_key(spellings[0]),
                    "{spelling}"
                );
            }
        }
        assert_ne!(name_key("Zoë"), name_key("Zoe"));
    }

    #[test]
    fn any_script_is_kept_as_it_was_written() {
        for name in
            ["李", "می\u{200c}خواهم", "शक्ति", "<b>\"x\"</b>", "👩\u{200d}🚀", "Guest of honour"]
        {
            assert_eq!(Name::chosen(name).unwrap().text(), name);
        }
    }

    #[test]
    fn a_name_that_is_invisible_overlong_or_the_games_own_is_refused_with_the_reason() {
        for (name, why) in [
            (" ", "1 to 32"),
            ("\u{3164}", "1 to 32"),
            (&"é".repeat(33), "1 to 32"),
            ("a\u{202e}b", "U+202E"),
            ("a\0", "U+0000"),
            ("x\u{301}\u{302}\u{303}\u{304}\u{305}", "4 marks"),
            ("GUEST 7k2m", "gives out"),
            ("Ｃomputer", "gives out"),
            ("player 2", "gives out"),
        ] {
            assert!(Name::chosen(name).unwrap_err().message.contains(why), "{name}");
        }
    }
}
