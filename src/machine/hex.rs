//! Bytes as WireHead writes them: two hex digits each, with a space after.

use super::Error;

/// The bytes of a text, however they are spaced.
pub fn parse(text: &str) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::with_capacity(text.len() / 3);
    for word in text.split_whitespace() {
        let digits = word
            .strip_prefix("0x")
            .or(word.strip_prefix("0X"))
            .unwrap_or(word);
        if !matches!(digits.len(), 1 | 2) || !digits.bytes().all(|digit| digit.is_ascii_hexdigit())
        {
            let (number, word) = (bytes.len() + 1, word.chars().take(16).collect::<String>());
            return Err(Error::Invalid(format!(
                "byte {number} is `{word}`, not two hex digits"
            )));
        }
        bytes.push(u8::from_str_radix(digits, 16).expect("checked above"));
    }
    Ok(bytes)
}

/// The text of some bytes, on one line.
pub fn format(bytes: &[u8]) -> String {
    use std::fmt::Write;
    bytes
        .iter()
        .fold(String::with_capacity(bytes.len() * 3), |mut text, byte| {
            write!(text, "{byte:02X} ").expect("a string takes any text");
            text
        })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn case_and_spacing_do_not_matter() {
        assert_eq!(parse("\t0a FF\r\n0x7  ").unwrap(), [10, 255, 7]);
        assert_eq!(format(&[10, 255]), "0A FF ");
    }

    #[test]
    fn whole_words_are_refused_since_their_byte_order_is_unknown() {
        let error = parse("13 00000513").unwrap_err().to_string();
        assert_eq!(error, "byte 2 is `00000513`, not two hex digits");
        assert!(parse("+1").is_err());
    }
}
