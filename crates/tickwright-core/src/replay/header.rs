use super::ReplayError;
use super::version::Version;
use crate::change::Payload;
use crate::input::Packed;
use crate::wire::{Reader, WireError, put_sized};
use crate::{Controls, Game, RulesId, Setup, StateError};

/// All that a match starts from, in a form that any rules can read.
#[derive(Clone, Debug)]
pub(super) struct Header {
    pub(super) version: Version,
    pub(super) rules: RulesId,
    pub(super) tick_rate: u32,
    pub(super) seed: u64,
    pub(super) buttons: Vec<String>,
    pub(super) axes: Vec<String>,
    settings: Payload,
    pub(super) seats: Vec<Option<Payload>>,
}

impl Header {
    pub(super) fn new<G: Game>(seed: u64, setup: &Setup<G>) -> Result<Header, StateError> {
        let owned = |names: &[&str]| names.iter().map(|&name| name.to_owned()).collect();
        let seats = setup.seats.iter().map(|options| options.as_ref().map(Payload::of).transpose());
        Ok(Header {
            version: Version::of(setup),
            rules: RulesId::of::<G>(),
            tick_rate: G::TICK_RATE,
            seed,
            buttons: owned(G::Controls::BUTTONS),
            axes: owned(G::Controls::AXES),
            settings: Payload::of(&setup.settings)?,
            seats: seats.collect::<Result<_, _>>()?,
        })
    }

    /// The setup, if these are the rules of `G` and it is one that a server would have allowed.
    pub(super) fn setup<G: Game>(&self) -> Result<Setup<G>, ReplayError> {
        if self.rules != RulesId::of::<G>() {
            return Err(ReplayError::OtherRules(self.rules.clone()));
        }
        let damaged =
            |why: String| ReplayError::Damaged(0, format!("its setup is unusable: {why}"));
        if self.tick_rate != G::TICK_RATE
            || self.buttons != G::Controls::BUTTONS
            || self.axes != G::Controls::AXES
        {
            return Err(damaged("the tick rate or the controls are not those of its rules".into()));
        }
        let decode = || -> Result<Setup<G>, StateError> {
            let seats =
                self.seats.iter().map(|seat| seat.as_ref().map(Payload::decode).transpose());
            Ok(Setup { settings: self.settings.decode()?, seats: seats.collect::<Result<_, _>>()? })
        };
        let setup = decode().map_err(|error| damaged(error.to_string()))?;
        setup.check().map_err(|error| damaged(error.to_string()))?;
        Ok(setup)
    }

    pub(super) fn encode(&self) -> Vec<u8> {
        let mut out = Vec::new();
        put_text(&mut out, self.rules.as_str());
        out.push(self.tick_rate as u8);
        out.extend(self.seed.to_le_bytes());
        for names in [&self.buttons, &self.axes] {
            out.push(names.len() as u8);
            for name in names {
                put_text(&mut out, name);
            }
        }
        self.settings.encode(&mut out);
        out.push(self.seats.len() as u8);
        for options in &self.seats {
            match options {
                None => out.push(0),
                Some(options) => {
                    out.push(1);
                    options.encode(&mut out);
                }
            }
        }
        out
    }

    pub(super) fn decode(version: Version, body: &[u8]) -> Result<Header, WireError> {
        let reader = &mut Reader::new(body);
        let header = Header {
            version,
            rules: read_text(reader)?.try_into().map_err(|_| WireError::Invalid("rules id"))?,
            tick_rate: read_count(reader, 1..=240, "tick rate")? as u32,
            seed: u64::from_le_bytes(reader.array()?),
            buttons: read_names(reader, Packed::MAX_BUTTONS)?,
            axes: read_names(reader, Packed::MAX_AXES)?,
            settings: Payload::read(reader)?,
            seats: read_seats(reader, version.max_seats())?,
        };
        reader.clone().finish()?;
        Ok(header)
    }
}

fn put_text(out: &mut Vec<u8>, text: &str) {
    put_sized(out, |out| out.extend_from_slice(text.as_bytes()));
}

fn read_text(reader: &mut Reader<'_>) -> Result<String, WireError> {
    String::from_utf8(reader.sized()?.to_vec()).map_err(|_| WireError::Invalid("name"))
}

fn read_names(reader: &mut Reader<'_>, most: usize) -> Result<Vec<String>, WireError> {
    (0..read_count(reader, 0..=most, "number of controls")?).map(|_| read_text(reader)).collect()
}

fn read_seats(reader: &mut Reader<'_>, most: usize) -> Result<Vec<Option<Payload>>, WireError> {
    let count = read_count(reader, 1..=most, "number of seats")?;
    let read_seat = |_| match reader.byte()? {
        0 => Ok(None),
        1 => Payload::read(reader).map(Some),
        _ => Err(WireError::Invalid("seat")),
    };
    (0..count).map(read_seat).collect()
}

fn read_count(
    reader: &mut Reader<'_>,
    allowed: std::ops::RangeInclusive<usize>,
    what: &'static str,
) -> Result<usize, WireError> {
    let count = usize::from(reader.byte()?);
    if allowed.contains(&count) { Ok(count) } else { Err(WireError::Invalid(what)) }
}
