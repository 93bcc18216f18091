//! Images and sounds that administrators upload.

use serde_json::json;
use tickwright_toy::Toy;

use crate::harness::TestServer;

const JPEG: &[u8] = include_bytes!("samples/grey.jpg");
const WAV: &[u8] = b"RIFF\x26\0\0\0WAVEfmt \x10\0\0\0\x01\0\x01\0\x40\x1f\0\0\x40\x1f\0\0\x01\0\x08\0data\x02\0\0\0\x80\x80";

fn png(width: u32, height: u32) -> Vec<u8> {
    let mut file = Vec::new();
    let mut writer = png::Encoder::new(&mut file, width, height).write_header().unwrap();
    writer.write_image_data(&vec![128; (width * height) as usize]).unwrap();
    writer.finish().unwrap();
    file
}

fn webp() -> Vec<u8> {
    let mut file = Vec::new();
    image_webp::WebPEncoder::new(&mut file)
        .encode(&[128; 6], 3, 2, image_webp::ColorType::L8)
        .unwrap();
    file
}

#[test]
fn an_upload_is_known_by_its_content_listed_cached_for_ever_and_removed() {
    let server = TestServer::<Toy>::start();
    let mut admin = server.administrator();
    admin.header = Some("content-type: text/html".into());
    let rules = server.get("/api/game").body;
    let mut urls = Vec::new();
    for (file, kind, size) in [
        (png(4096, 2), "image/png", json!([4096, 2])),
        (JPEG.into(), "image/jpeg", json!([24, 16])),
        (webp(), "image/webp", json!([3, 2])),
        (WAV.into(), "audio/wav", json!([null, null])),
    ] {
        let asset = admin.send("PUT /api/admin/assets/stage-1", &file).json();
        assert_eq!(
            (json!([asset["width"], asset["height"]]), &asset["content_type"]),
            (size, &json!(kind))
        );
        assert_eq!(server.get("/api/assets").json()["items"], json!([asset]));
        urls.push(asset["url"].as_str().unwrap().to_owned());
        let served = server.get(urls.last().unwrap());
        assert!(served.bytes == file && served.header("content-type") == Some(kind));
        assert_eq!(served.header("cache-control"), Some("public, max-age=31536000, immutable"));
    }
    assert_eq!(server.get("/api/game").body, rules);
    server.get(&urls[3].replace(".wav", ".html")).assert_status(404);

    admin.call("DELETE /api/admin/assets/stage-1").assert_status(204);
    assert!(server.get("/api/assets").column("id").is_empty());
    assert!(urls.iter().all(|url| server.get(url).status == 404));
}

#[test]
fn what_is_not_a_whole_image_or_a_sound_within_the_limits_is_refused_with_the_reason() {
    let server = TestServer::<Toy>::start();
    let admin = server.administrator();
    let (whole, svg) = (png(64, 64), "\u{feff}<?xml version=\"1.0\"?>\n<SVG onload=\"alert(1)\"/>");
    for (name, file, status, code, cause) in [
        ("a", svg.as_bytes(), 415, "unsupported_media_type", "SVG"),
        ("a", b"<html>", 415, "unsupported_media_type", "not a PNG"),
        ("a", b"ID3\x04\0\0\0\0\0\0<html>", 415, "unsupported_media_type", "not a PNG"),
        ("a", b"", 415, "unsupported_media_type", "not a PNG"),
        ("a", &png(1, 4097), 400, "invalid_request", "a side may be 4096"),
        ("a", &whole[..whole.len() / 2], 400, "invalid_request", "unusable"),
        ("a", &JPEG[..JPEG.len() / 2], 400, "invalid_request", "unusable"),
        ("..%2Fsecret", &whole, 400, "invalid_request", "lower-case"),
    ] {
        admin
            .send(&format!("PUT /api/admin/assets/{name}"), file)
            .assert_problem(status, code, cause);
    }
    let mut huge = admin.clone();
    huge.header = Some(format!("content-length: {}\r\n", (4 << 20) + 1));
    huge.call("PUT /api/admin/assets/a").assert_problem(413, "too_large", "4 MiB");
    assert!(server.get("/api/assets").column("id").is_empty());
}
