//! A game's settings and options, to and from the JSON in which the server passes them about.

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::model::Error;

/// Reads the `field` of a request. A value that was left out is the default.
pub(crate) fn from_json<T: DeserializeOwned + Default>(
    field: &str,
    json: Option<Value>,
) -> Result<T, Error> {
    let Some(json) = json else { return Ok(T::default()) };
    serde_path_to_error::deserialize(json).map_err(|error| {
        let path = format!("{field}.{}", error.path());
        Error::invalid(format!("{}: {}", path.trim_end_matches('.'), error.inner()))
    })
}

pub(crate) fn to_json(value: &impl Serialize) -> Result<Option<Value>, Error> {
    serde_json::to_value(value).map(Some).map_err(Error::invalid)
}
