//! Converts the arrays that Python and NumPy print into JSON5. Such an array can differ from JSON5 in three ways:
//!
//! - It uses the words `True`, `False` and `None`.
//! - It is wrapped in a call such as `array(...)`.
//! - It has no commas, if it is a NumPy array written by `print`.

/// If `value` starts with the opening of a call, such as `np.array(`, strips that opening.
pub fn without_call(value: &str) -> &str {
    let is_name =
        |name: &str| !name.is_empty() && name.chars().all(|letter| letter.is_ascii_alphabetic() || letter == '.');
    let call = value.split_once('(').filter(|(name, array)| is_name(name) && array.starts_with('['));
    call.map_or(value, |(_, array)| array)
}

/// Strips the end of a call, such as `)` or `, dtype=int8)`. `after` is the text that follows the array's last `]`.
pub fn without_end_of_call(after: &str) -> &str {
    let is_type = |rest: &str| rest.is_empty() || rest.trim_start_matches([',', ' ']).starts_with("dtype");
    after.split_once(')').filter(|(rest, _)| is_type(rest)).map_or(after, |(_, after)| after)
}

/// Splits `text` into tokens: strings, comments, words, and single characters of any other kind.
fn tokens(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let is_word = |byte: &u8| !byte.is_ascii_whitespace() && !b"[]{},:/\"'".contains(byte);
        let length = match text.as_bytes() {
            [] => return None,
            [quote @ (b'"' | b'\''), rest @ ..] => {
                let mut is_escaped = false;
                let closes = |byte: &u8| {
                    let was_escaped = is_escaped;
                    is_escaped = !was_escaped && *byte == b'\\';
                    !was_escaped && byte == quote
                };
                rest.iter().position(closes).map(|end| end + 2)
            }
            [b'/', b'/', ..] => text.find('\n'),
            [b'/', b'*', ..] => text.find("*/").map(|end| end + 2),
            [first, ..] if is_word(first) => text.bytes().position(|byte| !is_word(&byte)),
            _ => Some(1),
        };
        let token;
        (token, text) = text.split_at(length.unwrap_or(text.len()));
        Some(token)
    })
}

/// Rewrites `array` as JSON5, keeping its line breaks. Fails if NumPy has replaced part of the array with `...`. The
/// error holds the number of lines before the `...`.
pub fn as_json5(array: &str) -> Result<String, u64> {
    // Add commas only if the array has none. If it has some commas, a missing comma should remain a syntax error.
    let lacks_commas = !tokens(array).any(|token| token == ",");
    let (mut json, mut follows_value) = (String::with_capacity(array.len()), false);
    for token in tokens(array) {
        if !token.starts_with(|first: char| first.is_ascii_whitespace() || first == '/') {
            json.extend((lacks_commas && follows_value && token != "]").then_some(','));
            follows_value = token != "[";
        }
        json += match token {
            "True" => "true",
            "False" => "false",
            "None" => "null",
            "..." => return Err(json.matches('\n').count() as u64),
            _ => token,
        };
    }
    Ok(json)
}
