//! How QUIC is set up, which is the same at both ends.

use std::any::Any;
use std::sync::Arc;
use std::time::{Duration, Instant};

use quinn_proto::TransportConfig;
use quinn_proto::congestion::{Controller, ControllerFactory};

pub(crate) const ALPN: &[u8] = b"h3";

/// A session that is in use says something every 2 seconds.
const IDLE_TIMEOUT_MS: u32 = 10_000;
/// A handshake's lost packet is sent again after three times this. QUIC's own guess is 333 ms.
const INITIAL_ROUND_TRIP: Duration = Duration::from_millis(100);
/// HTTP/3 has three streams of its own each way, and a browser may add one that means nothing.
const MAX_ONE_WAY_STREAMS: u32 = 8;
/// The most bytes of a request or response, of what is unread on streams, and of waiting datagrams.
pub(crate) const BUFFER_BYTES: usize = 16 << 10;
/// The most bytes that may be on their way. It is about what any QUIC connection starts with.
const WINDOW_BYTES: u64 = 16 << 10;

pub(crate) fn transport() -> Arc<TransportConfig> {
    let mut config = TransportConfig::default();
    config
        .max_idle_timeout(Some(quinn_proto::VarInt::from_u32(IDLE_TIMEOUT_MS).into()))
        .initial_rtt(INITIAL_ROUND_TRIP)
        .max_concurrent_bidi_streams(1u32.into())
        .max_concurrent_uni_streams(MAX_ONE_WAY_STREAMS.into())
        .receive_window((BUFFER_BYTES as u32).into())
        .datagram_receive_buffer_size(Some(4 * BUFFER_BYTES))
        .datagram_send_buffer_size(BUFFER_BYTES)
        .mtu_discovery_config(None)
        .congestion_controller_factory(Arc::new(FixedWindow));
    Arc::new(config)
}

/// A congestion window that neither grows nor shrinks. A game sends little, at a rate of its own.
/// The usual controllers take the loss of bad Wi-Fi for congestion, and would make inputs wait.
#[derive(Clone, Copy)]
struct FixedWindow;

impl ControllerFactory for FixedWindow {
    fn build(self: Arc<Self>, _: Instant, _: u16) -> Box<dyn Controller> {
        Box::new(FixedWindow)
    }
}

impl Controller for FixedWindow {
    fn on_congestion_event(&mut self, _: Instant, _: Instant, _: bool, _: u64) {}

    fn on_mtu_update(&mut self, _: u16) {}

    fn window(&self) -> u64 {
        WINDOW_BYTES
    }

    fn initial_window(&self) -> u64 {
        WINDOW_BYTES
    }

    fn clone_box(&self) -> Box<dyn Controller> {
        Box::new(FixedWindow)
    }

    fn into_any(self: Box<Self>) -> Box<dyn Any> {
        self
    }
}
