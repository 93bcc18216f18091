//! What a player may say, and the game's say in it.

use async_trait::async_trait;

use crate::accounts::Caller;
use crate::model::Error;

const MAX_CHARS: usize = 500;

/// Something that a player wants to say, as the [`chat`](crate::Hooks::chat) hook is given it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ChatMessage {
    /// Who would hear it.
    pub channel: ChatChannel,
    /// One line of up to 500 characters, which is text from a user.
    pub text: String,
}

/// Who hears a message.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ChatChannel {
    /// The members of the player's party.
    Party,
    /// The members of the player's lobby.
    Lobby,
    /// The players of a room, and none of its spectators.
    Room,
    /// The player's own team in a room.
    Team,
}

/// The game's `has_chat` and `chat` hooks.
#[async_trait]
pub(crate) trait ChatHook: Send + Sync {
    fn has_chat(&self) -> bool;

    /// Gives the text that is to be sent in place of a message's own.
    async fn check_message(&self, caller: &Caller, message: ChatMessage) -> Result<String, Error>;
}

/// Makes one line of `text`, and refuses it if that is empty or too long.
pub(super) fn one_line(text: &str) -> Result<String, Error> {
    let is_break = |it: char| it.is_control() || matches!(it, '\u{2028}' | '\u{2029}');
    let parts: Vec<&str> = text.split(is_break).filter(|part| !part.is_empty()).collect();
    let line = parts.join(" ").trim().to_owned();
    let length = line.chars().count();
    if !(1..=MAX_CHARS).contains(&length) {
        let why = format!("a message must have 1 to {MAX_CHARS} characters, not {length}");
        return Err(Error::invalid(why));
    }
    Ok(line)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_message_is_one_line_in_any_script_and_its_limit_is_in_characters() {
        assert_eq!(one_line(" a\r\nb\0c\u{2028}d ").unwrap(), "a b c d");
        for text in ["می\u{200c}خواهم", "👩\u{200d}🚀 <b>", &"語".repeat(500)] {
            assert_eq!(one_line(text).unwrap(), text);
        }
        assert!(["", " \n", &"a".repeat(501)].iter().all(|text| one_line(text).is_err()));
    }
}
