//! A UDP socket that never blocks.

use std::io::{self, IoSliceMut};
use std::net::{SocketAddr, UdpSocket};

use quinn_udp::{BATCH_SIZE, RecvMeta, Transmit, UdpSocketState};
use tickwright_quic::Peer;

/// The system may join several packets from one sender in one read.
const READ_BYTES: usize = 16 << 10;
/// What the system is asked to hold between two wake-ups of a shard. It may allow less.
const KERNEL_RECEIVE_BYTES: usize = 4 << 20;

pub(super) struct Udp {
    socket: UdpSocket,
    state: UdpSocketState,
}

/// The space that one call to the system reads into.
pub(super) struct ReadBuffer(Box<[u8]>);

impl Udp {
    pub(super) fn bind(address: SocketAddr) -> io::Result<Udp> {
        let socket = UdpSocket::bind(address)?;
        let state = UdpSocketState::new((&socket).into())?;
        state.set_recv_buffer_size((&socket).into(), KERNEL_RECEIVE_BYTES).ok();
        Ok(Udp { socket, state })
    }

    pub(super) fn port(&self) -> io::Result<u16> {
        Ok(self.socket.local_addr()?.port())
    }

    /// Sends a packet. One that the system will not take is lost, as any may be.
    pub(super) fn send(&self, peer: Peer, contents: &[u8]) {
        let Peer { address: destination, local_ip: src_ip } = peer;
        let transmit = Transmit { destination, src_ip, contents, ecn: None, segment_size: None };
        self.state.try_send((&self.socket).into(), &transmit).ok();
    }

    /// Hands on the packets of one read, and says whether more may be waiting.
    pub(super) fn receive(
        &self,
        buffer: &mut ReadBuffer,
        mut handle: impl FnMut(Peer, &[u8]),
    ) -> bool {
        let mut spaces = buffer.0.chunks_mut(READ_BYTES).map(IoSliceMut::new);
        let mut spaces: [_; BATCH_SIZE] =
            std::array::from_fn(|_| spaces.next().expect("the buffer is made for a batch"));
        let mut reads = [RecvMeta::default(); BATCH_SIZE];
        let Ok(count) = self.state.recv((&self.socket).into(), &mut spaces, &mut reads) else {
            return false;
        };
        for (read, space) in reads.iter().zip(&spaces).take(count) {
            let peer = Peer { address: read.addr, local_ip: read.dst_ip };
            // An empty packet is handed on too, so that it is counted.
            for start in (0..read.len.max(1)).step_by(read.stride.max(1)) {
                handle(peer, &space[start..read.len.min(start + read.stride)]);
            }
        }
        count == BATCH_SIZE
    }
}

impl ReadBuffer {
    pub(super) fn new() -> ReadBuffer {
        ReadBuffer(vec![0; BATCH_SIZE * READ_BYTES].into())
    }
}
