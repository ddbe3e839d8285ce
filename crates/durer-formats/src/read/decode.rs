//! Bytes to text.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};

use crate::advice::{Remark, Setting};

/// The text, and a note if its encoding was guessed. A byte-order mark overrides both the `stated`
/// encoding and the guess, and UTF-8 is never taken by mistake.
pub(super) fn decode<'a>(
    bytes: &'a [u8],
    stated: Option<&'static Encoding>,
) -> (Cow<'a, str>, Option<Remark>) {
    let guess = || {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(bytes, true);
        detector.guess(None, Utf8Detection::Allow)
    };
    let (text, encoding, _) = stated.unwrap_or_else(guess).decode(bytes);
    let is_guessed = stated.is_none() && encoding != UTF_8 && Encoding::for_bom(bytes).is_none();
    let note = is_guessed.then(|| {
        let note = Remark::from(format!("the encoding is guessed to be {}", encoding.name()));
        note.advising(
            "for another encoding",
            Setting::Encoding("LABEL".to_owned()),
        )
    });
    (text, note)
}
