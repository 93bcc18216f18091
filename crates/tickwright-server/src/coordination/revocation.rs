use serde::{Deserialize, Serialize};

/// What the rooms of every node must hear of accounts. Nodes of two releases exchange it as JSON,
/// and pass over a shape that they do not know.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub(crate) enum Revocation {
    /// These sign-ins have ended, and their players are told this.
    SignIns(Vec<String>, String),
    /// This player's account has been deleted, and their name with it.
    Name { deleted_player: String },
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn ended_sign_ins_keep_the_json_that_released_nodes_read() {
        let revocation = Revocation::SignIns(vec!["s".into()], "why".into());
        assert_eq!(json!(revocation), json!([["s"], "why"]));
        assert_eq!(serde_json::from_value(json!([["s"], "why"])).ok(), Some(revocation));
    }
}
