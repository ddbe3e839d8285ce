//! Bytes to text.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use super::error::Fault;
use super::limits::MOST_INPUT_BYTES;
use super::lookalike::normalise;

/// How `.xlsx` and `.ods` files start, and how `.xls` files do.
const WORKBOOK_SIGNATURES: [&[u8]; 2] = [b"PK\x03\x04", b"\xd0\xcf\x11\xe0"];
/// The bytes that decide the byte order of UTF-16 with no mark.
const BYTE_ORDER_SAMPLE: usize = 4096;

pub(super) struct Decoded<'a> {
    pub text: Cow<'a, str>,
    /// The encoding, if it was guessed and may be wrong. UTF-8 is never taken by mistake.
    pub doubtful_guess: Option<&'static Encoding>,
}

/// A byte-order mark overrides both the `stated` encoding and the guess.
pub(super) fn decode<'a>(
    bytes: &'a [u8],
    stated: Option<&'static Encoding>,
) -> Result<Decoded<'a>, Fault> {
    if bytes.len() > MOST_INPUT_BYTES {
        return Err(Fault::new(0..0, "the input is past the limit of 256 MiB"));
    }
    if WORKBOOK_SIGNATURES
        .iter()
        .any(|signature| bytes.starts_with(signature))
    {
        return Err(Fault::new(
            0..0,
            "this is a workbook or an archive, not text; save the sheet as CSV",
        ));
    }
    let (text, encoding, _) = stated.unwrap_or_else(|| guess(bytes)).decode(bytes);
    let is_sure = stated.is_some() || encoding == UTF_8 || Encoding::for_bom(bytes).is_some();
    Ok(Decoded {
        text,
        doubtful_guess: (!is_sure).then_some(encoding),
    })
}

fn guess(bytes: &[u8]) -> &'static Encoding {
    if bytes.contains(&0) {
        return unmarked_utf16(&bytes[..bytes.len().min(BYTE_ORDER_SAMPLE)]);
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector.guess(None, Utf8Detection::Allow)
}

/// The right byte order is the one that gives more digits, signs and other plain characters.
fn unmarked_utf16(sample: &[u8]) -> &'static Encoding {
    let plain_characters = |encoding: &'static Encoding| {
        let (text, _) = encoding.decode_without_bom_handling(sample);
        normalise(&text).chars().filter(char::is_ascii).count()
    };
    if plain_characters(UTF_16BE) > plain_characters(UTF_16LE) {
        UTF_16BE
    } else {
        UTF_16LE
    }
}
