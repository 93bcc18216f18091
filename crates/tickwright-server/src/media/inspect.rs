//! Tells what an upload is from its bytes alone.

use std::io::Cursor;

use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::options::DecoderOptions;

use crate::model::{Error, ErrorKind};

const MAX_SIDE: u32 = 4096;

type Size = (u32, u32);
type Decoded = Result<Size, Box<dyn std::error::Error>>;

/// Gives a file's extension and, for an image, its size. An image is decoded to its end; a sound is
/// known by its header.
pub(super) fn inspect(bytes: &[u8]) -> Result<(&'static str, Option<Size>), Error> {
    let (extension, decoded) = match bytes {
        [0x89, b'P', b'N', b'G', ..] => ("png", png(bytes)),
        [0xff, 0xd8, 0xff, ..] => ("jpg", jpeg(bytes)),
        _ if is_riff(bytes, b"WEBP") => ("webp", webp(bytes)),
        _ => return sound(bytes).map(|extension| (extension, None)),
    };
    let size = decoded.map_err(|why| Error::invalid(format!("the image is unusable: {why}")))?;
    Ok((extension, Some(size)))
}

fn sound(bytes: &[u8]) -> Result<&'static str, Error> {
    let head = &bytes[..bytes.len().min(1024)];
    let holds = |mark: &[u8]| head.windows(mark.len()).any(|it| it.eq_ignore_ascii_case(mark));
    let why = match bytes {
        [b'O', b'g', b'g', b'S', ..] if holds(b"\x01vorbis") || holds(b"OpusHead") => {
            return Ok("ogg");
        }
        _ if is_riff(bytes, b"WAVE") && holds(b"fmt ") => return Ok("wav"),
        _ if is_mp3(bytes) => return Ok("mp3"),
        _ if holds(b"<svg") => "SVG is refused, as it can hold scripts; export it as PNG",
        _ => "the file is not a PNG, JPEG or WebP image, or an Ogg, WAV or MP3 sound",
    };
    Err(Error::new(ErrorKind::UnsupportedMediaType, why))
}

fn is_riff(bytes: &[u8], kind: &[u8]) -> bool {
    bytes.starts_with(b"RIFF") && bytes.get(8..12) == Some(kind)
}

/// Whether the file starts with a frame of MPEG layer III, after any ID3 tag.
fn is_mp3(bytes: &[u8]) -> bool {
    let tag = match bytes {
        [b'I', b'D', b'3', _, _, _, a, b, c, d, ..] => {
            10 + [a, b, c, d].iter().fold(0, |length, byte| length << 7 | usize::from(**byte))
        }
        _ => 0,
    };
    let mut rest = bytes.iter().skip(tag).skip_while(|byte| **byte == 0);
    rest.next() == Some(&0xff) && rest.next().is_some_and(|byte| byte & 0xe6 == 0xe2)
}

/// Checks a size before any pixel is decoded, as a small file can claim a huge image.
fn within_limit((width, height): Size) -> Decoded {
    if width.max(height) > MAX_SIDE {
        return Err(
            format!("it is {width} by {height} pixels, and a side may be {MAX_SIDE}").into()
        );
    }
    Ok((width, height))
}

fn png(bytes: &[u8]) -> Decoded {
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    let size = within_limit(decoder.read_header_info()?.size())?;
    let mut reader = decoder.read_info()?;
    while reader.next_row()?.is_some() {}
    Ok(size)
}

fn jpeg(bytes: &[u8]) -> Decoded {
    let options = DecoderOptions::default().set_strict_mode(true);
    let mut decoder = JpegDecoder::new_with_options(ZCursor::new(bytes), options);
    decoder.decode_headers()?;
    let info = decoder.info().ok_or("it has no header")?;
    let size = within_limit((info.width.into(), info.height.into()))?;
    decoder.decode()?;
    Ok(size)
}

fn webp(bytes: &[u8]) -> Decoded {
    let mut decoder = image_webp::WebPDecoder::new(Cursor::new(bytes))?;
    let size = within_limit(decoder.dimensions())?;
    let mut pixels = vec![0; decoder.output_buffer_size().unwrap_or(0)];
    decoder.read_image(&mut pixels)?;
    Ok(size)
}
