//! Stands for `session.rs` in a build without WebTransport, where no session is ever opened.

use std::task::Context;
use std::time::Duration;

use tickwright_core::Game;
use tickwright_net::{Client, Offer};
use tokio::time::Instant;

use crate::connector::Connector;

pub(crate) enum Session {}

impl Session {
    pub(crate) fn open(_: &Connector, _: &str, _: Offer) -> Option<Session> {
        None
    }

    pub(crate) fn read<G: Game>(
        &mut self,
        _: &mut Context<'_>,
        _: Duration,
        _: &mut Client<G>,
    ) -> Option<bool> {
        match *self {}
    }

    pub(crate) fn write<G: Game>(&mut self, _: &mut Client<G>) -> Option<Instant> {
        match *self {}
    }
}
