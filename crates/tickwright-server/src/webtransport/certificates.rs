//! The certificates of a server that has none for HTTPS. A browser accepts one by its hash, if it is
//! on the curve P-256 and is valid for under two weeks.

use std::sync::Arc;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use parking_lot::Mutex;
use rcgen::{CertificateParams, KeyPair, PKCS_ECDSA_P256_SHA256, date_time_ymd};
use rustls::crypto::aws_lc_rs::sign::any_ecdsa_type;
use rustls::pki_types::PrivateKeyDer;
use rustls::server::{ClientHello, ResolvesServerCert};
use rustls::sign::CertifiedKey;
use sha2::{Digest, Sha256};

/// How long each certificate is presented for.
const TURN: Duration = Duration::from_hours(5 * 24);
/// It is valid for this long before and after, as a player's clock may be wrong.
const MARGIN: Duration = Duration::from_hours(4 * 24);

/// Makes each certificate when it is first needed. They are kept only in memory.
#[derive(Debug, Default)]
pub(super) struct OwnCertificates {
    /// Each with the number of its turn, counted from 1970.
    made: Mutex<Vec<(u32, Arc<CertifiedKey>)>>,
}

impl OwnCertificates {
    /// The hashes of the present certificate and the next, so that an offer is good for a whole turn.
    pub(super) fn hashes(&self, now: SystemTime) -> Vec<Vec<u8>> {
        let hash = |turn| Sha256::digest(&self.of_turn(turn).cert[0]).to_vec();
        vec![hash(turn_at(now)), hash(turn_at(now) + 1)]
    }

    fn of_turn(&self, turn: u32) -> Arc<CertifiedKey> {
        let mut made = self.made.lock();
        if let Some((_, key)) = made.iter().find(|(other, _)| *other == turn) {
            return key.clone();
        }
        made.retain(|(other, _)| other.abs_diff(turn) == 1);
        let key = Arc::new(make(turn));
        made.push((turn, key.clone()));
        key
    }
}

impl ResolvesServerCert for OwnCertificates {
    fn resolve(&self, _: ClientHello) -> Option<Arc<CertifiedKey>> {
        Some(self.of_turn(turn_at(SystemTime::now())))
    }
}

fn turn_at(now: SystemTime) -> u32 {
    (now.duration_since(UNIX_EPOCH).unwrap_or_default().as_secs() / TURN.as_secs()) as u32
}

fn make(turn: u32) -> CertifiedKey {
    const SUPPORTED: &str = "rcgen and rustls both have P-256";
    let start = date_time_ymd(1970, 1, 1) + TURN * turn;
    // No name is checked, but Chromium cannot read a certificate that has no extensions.
    let mut params = CertificateParams::new(["tickwright.invalid".into()]).expect("it is a name");
    params.not_before = start - MARGIN;
    params.not_after = start + TURN + MARGIN;
    let key = KeyPair::generate_for(&PKCS_ECDSA_P256_SHA256).expect(SUPPORTED);
    let certificate = params.self_signed(&key).expect(SUPPORTED);
    let signer =
        any_ecdsa_type(&PrivateKeyDer::Pkcs8(key.serialize_der().into())).expect(SUPPORTED);
    CertifiedKey::new(vec![certificate.into()], signer)
}

#[cfg(test)]
mod tests {
    use x509_parser::parse_x509_certificate;

    use super::*;

    #[test]
    fn an_offer_names_the_certificate_of_any_moment_in_the_five_days_after_it() {
        let certificates = OwnCertificates::default();
        let start = UNIX_EPOCH + Duration::from_hours(500_000);
        let mut offers = Vec::new();
        for day in 0..40 {
            let now = start + Duration::from_hours(24 * day);
            offers.push(certificates.hashes(now));
            let presented = certificates.of_turn(turn_at(now));
            let hash = Sha256::digest(&presented.cert[0]).to_vec();
            assert!(offers.iter().rev().take(6).all(|offer| offer.contains(&hash)));
            assert_eq!(offers[0].contains(&hash), turn_at(now) - turn_at(start) < 2);

            let validity = parse_x509_certificate(&presented.cert[0]).unwrap().1.validity().clone();
            let valid = validity.not_before.timestamp()..validity.not_after.timestamp();
            assert!(valid.contains(&(now.duration_since(UNIX_EPOCH).unwrap().as_secs() as i64)));
            assert!(valid.end - valid.start < 14 * 24 * 3600);
        }
        assert_eq!(certificates.made.lock().len(), 2);
    }
}
