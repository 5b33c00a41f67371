//! Small helps for writing sentences.

/// "1 square", "2 squares".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
