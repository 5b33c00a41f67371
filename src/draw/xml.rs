//! The pieces of XML that all SVG output shares: the opening of a document, and escaped text.

/// The start of an SVG document with a white background.
pub fn open(width: f64, height: f64) -> String {
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width:.0}\" height=\"{height:.0}\" \
         viewBox=\"0 0 {width:.0} {height:.0}\" font-family=\"sans-serif\" font-size=\"13\" fill=\"#222\">\n\
         <rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n"
    )
}

/// A `<text>` element. Markup in `content` is escaped. Control characters, and other characters that XML cannot hold,
/// are replaced by U+FFFD.
pub fn text(x: f64, y: f64, attributes: &str, content: impl ToString) -> String {
    let escape = |character: char| match character {
        '&' => "&amp;".into(),
        '<' => "&lt;".into(),
        '>' => "&gt;".into(),
        '\u{fffe}' | '\u{ffff}' => "\u{fffd}".into(),
        control if control.is_control() => "\u{fffd}".into(),
        other => other.to_string(),
    };
    let content: String = content.to_string().chars().map(escape).collect();
    format!("<text x=\"{x:.1}\" y=\"{y:.1}\" {attributes}>{content}</text>\n")
}
