//! What all XML and HTML output shares.

pub(super) const FONT: &str = r#"font-family="Helvetica, Arial, sans-serif""#;
pub(super) const BLUE: &str = "#1450b4";

/// Text for an element or an attribute. Characters that XML forbids are replaced.
pub(super) fn escaped(text: &str) -> String {
    let is_forbidden = |character| matches!(character, '\0'..='\u{1f}' | '\u{fffe}' | '\u{ffff}');
    html_escape::encode_quoted_attribute(text).replace(is_forbidden, "\u{fffd}")
}
