use tickwright_core::Rng;

use super::*;

const MILLISECOND: Duration = Duration::from_millis(1);

/// One end, and what is on its way to it.
#[derive(Default)]
struct End {
    channel: Channel,
    counts: DatagramCounts,
    sent: Vec<Vec<u8>>,
    delivered: Vec<Vec<u8>>,
    socket: Vec<Vec<u8>>,
    datagrams: Vec<Vec<u8>>,
}

impl End {
    fn drain(&mut self) {
        self.delivered.extend(std::iter::from_fn(|| self.channel.poll_received()));
    }

    fn read_socket(&mut self) {
        for message in std::mem::take(&mut self.socket) {
            if self.channel.handle_socket_message(&message).unwrap() {
                self.delivered.push(message);
            }
            self.drain();
        }
    }
}

#[test]
fn messages_arrive_once_and_in_order_whatever_befalls_the_datagrams() {
    for seed in 0..60 {
        let mut rng = Rng::new(seed);
        let loss = rng.below(101);
        let mut ends = [End::default(), End::default()];
        let mut now = Duration::ZERO;
        for step in 0..3000u32 {
            now += MILLISECOND * rng.below(6);
            ends.rotate_left(rng.below(2) as usize);
            let [near, far] = &mut ends;
            let mut socket = |message: &[u8]| far.socket.push(message.into());
            match rng.below(100) {
                0..30 => {
                    let length = [0, 3, 300, 987, 988][rng.below(5).min(rng.below(5)) as usize];
                    let message = [&[1], &step.to_le_bytes()[..2], &vec![7; length]].concat();
                    near.channel.send(now, &message, &mut socket);
                    near.sent.push(message);
                }
                30..35 => near.channel.open(now),
                35 if rng.chance(20) => near.channel.close(&mut socket),
                36..40 => near.read_socket(),
                _ if !near.datagrams.is_empty() => {
                    let index = rng.below(near.datagrams.len().min(9) as u32) as usize;
                    let datagram = near.datagrams[index].clone();
                    if rng.chance(90) {
                        near.datagrams.remove(index);
                    }
                    near.channel.handle_datagram(now, &datagram, &mut near.counts).unwrap();
                    near.drain();
                }
                _ => {}
            }
            near.channel.advance(now, &mut socket);
            for _ in 0..200 {
                let Some(datagram) = near.channel.poll_datagram(now, &mut near.counts) else {
                    break;
                };
                if !rng.chance(loss) {
                    far.datagrams.push(datagram);
                }
            }
            assert!(near.channel.deadline().is_none_or(|at| at > now), "seed {seed}");
        }
        for _ in 0..2 {
            ends.reverse();
            let [near, far] = &mut ends;
            near.channel.close(|message| far.socket.push(message.into()));
            far.read_socket();
            assert!(far.delivered == near.sent, "seed {seed}");
        }
    }
}

#[test]
fn the_bytes_are_those_of_the_manual() {
    let mut channel = Channel::default();
    let mut socket = Vec::new();
    let now = Duration::ZERO;
    let counts = &mut DatagramCounts::default();
    channel.send(now, b"a", |message| socket.push(message.to_vec()));
    channel.open(now);
    assert_eq!(channel.poll_datagram(now, counts).unwrap(), [1, 0, 0, 0, 0, 1]);
    channel.handle_datagram(now, &[0, 20, 0, 1, 1, 1, 1, 1, b'z'], counts).unwrap();
    assert_eq!(
        (channel.poll_received().unwrap(), channel.loss().unwrap() as f32),
        (b"z".into(), 0.0025 * 20.0)
    );

    channel.send(now, b"b", |_| unreachable!());
    channel.send(now, b"c", |_| unreachable!());
    let datagram = channel.poll_datagram(now, counts).unwrap();
    assert_eq!(datagram, [0, 0, 1, 1, 1, 3, 2, 1, b'b', 1, 1, b'c']);
    channel.handle_datagram(now, &[0, 0, 1, 1, 2, 1], counts).unwrap();
    channel.close(|message| socket.push(message.to_vec()));
    assert_eq!(socket, [&b"a"[..], &[0x3f, 2], b"c"]);

    let offer = Offer { host: "h".into(), port: 443, path: "/p".into(), hashes: vec![vec![9]] };
    assert_eq!(offer.encode(), [0x3e, 0xbb, 1, 1, b'h', 2, b'/', b'p', 1, 9]);
    assert_eq!(Offer::decode(&offer.encode()), Ok(Some(offer)));
}

#[test]
fn what_no_honest_end_sends_is_refused() {
    let refusal = |datagram: &[u8]| {
        let mut channel = Channel::default();
        channel.open(Duration::ZERO);
        let counts = &mut DatagramCounts::default();
        channel.handle_datagram(Duration::ZERO, datagram, counts).unwrap_err().to_string()
    };
    assert_eq!(refusal(&[0, 0, 0]), "it is cut short");
    assert_eq!(refusal(&[0, 0, 0, 1, 0, 0]), "it has an invalid acknowledgement");
    assert_eq!(refusal(&[0, 0, 0, 0, 1, 0]), "it has an invalid acknowledgement");
    assert_eq!(refusal(&[0, 0, 0, 0, 0, 0, 1, 0]), "it has an invalid number of a message");
    assert_eq!(refusal(&[0; MAX_DATAGRAM_BYTES + 1]), "it has an invalid length");

    let mut channel = Channel::default();
    channel.open(Duration::ZERO);
    assert!(channel.handle_socket_message(&[0x3f, 1]).is_err());
}

#[test]
fn large_messages_each_go_once_before_any_is_repeated() {
    let mut channel = Channel::default();
    let now = Duration::ZERO;
    channel.open(now);
    for byte in [1, 2, 3] {
        channel.send(now, &[byte; 600], |_| {});
    }
    let datagrams =
        std::iter::from_fn(|| channel.poll_datagram(now, &mut DatagramCounts::default()));
    assert_eq!(Vec::from_iter(datagrams.map(|datagram| datagram[600])), [1, 2, 3]);
}
