//! The characters that write a fraction or a power in small digits: `½`, `⁵⁄₁₂` and `²`.
//!
//! Unicode's normal forms know them too, but their tables would be 5% of the web page.

pub(crate) const SUPERSCRIPTS: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹";
pub(crate) const SUBSCRIPTS: &str = "₀₁₂₃₄₅₆₇₈₉";
/// Each fraction that has a character of its own, and in the same order, its digits.
pub(crate) const VULGAR: &str = "¼½¾⅐⅑⅒⅓⅔⅕⅖⅗⅘⅙⅚⅛⅜⅝⅞";
const VULGAR_SPELLED: &str =
    "1⁄4 1⁄2 3⁄4 1⁄7 1⁄9 1⁄10 1⁄3 2⁄3 1⁄5 2⁄5 3⁄5 4⁄5 1⁄6 5⁄6 1⁄8 3⁄8 5⁄8 7⁄8";

/// The text in plain digits. A fraction keeps its slash, `⁄`.
pub(crate) fn spelled_out(text: impl IntoIterator<Item = char>) -> String {
    let mut plain = String::new();
    for character in text {
        let place_in = |set: &str| set.chars().position(|other| other == character);
        if let Some(digit) = place_in(SUPERSCRIPTS).or(place_in(SUBSCRIPTS)) {
            plain += &digit.to_string();
        } else if let Some(place) = place_in(VULGAR) {
            plain.extend(VULGAR_SPELLED.split(' ').nth(place));
        } else {
            plain.push(character);
        }
    }
    plain
}

#[cfg(test)]
mod tests {
    use unicode_normalization::UnicodeNormalization;

    use super::*;

    #[test]
    fn each_is_spelled_as_unicode_spells_it() {
        let all = [SUPERSCRIPTS, VULGAR, "⁄x", SUBSCRIPTS].concat();
        assert_eq!(spelled_out(all.chars()), all.nfkc().collect::<String>());
    }
}
