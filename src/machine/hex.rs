//! Bytes as text: WireHead's pairs of hex digits, Intel HEX, and Verilog's memory files.

use ihex::Record;

use super::{Error, refuse};

/// Runs of bytes, each with its address.
type Segments = Vec<(u32, Vec<u8>)>;

fn append(segments: &mut Segments, address: u64, bytes: &[u8]) -> Result<(), String> {
    let end_of = |(start, run): &(u32, Vec<u8>)| u64::from(*start) + run.len() as u64;
    match segments.last_mut().filter(|last| end_of(last) == address) {
        Some((_, run)) => run.extend(bytes),
        None => {
            let start = u32::try_from(address).map_err(|_| "its address has more than 32 bits")?;
            segments.extend((!bytes.is_empty()).then(|| (start, bytes.to_vec())));
        }
    }
    Ok(())
}

/// The lines that are not blank, each with what turns a problem there into an error.
fn lines(text: &str) -> impl Iterator<Item = (&str, impl Fn(String) -> Error)> {
    let lines = text.lines().flat_map(|line| line.split('\r')).zip(1..);
    lines
        .map(|(line, number)| (line.split("//").next().unwrap_or_default().trim(), number))
        .filter(|(line, _)| !line.is_empty())
        .map(|(line, number)| {
            (line, move |why| {
                Error::Invalid(format!("line {number}: {why}"))
            })
        })
}

/// The segments of a text that gives addresses, if it starts as one of those does.
pub(super) fn parse_addressed(text: &str) -> Option<Result<Segments, Error>> {
    let (first, _) = lines(text).next()?;
    let (mark, rest) = first.split_at_checked(1)?;
    let digits = rest.split_whitespace().next()?;
    match mark {
        _ if !digits.bytes().all(|digit| digit.is_ascii_hexdigit()) => None,
        ":" if digits.len() >= 10 => Some(parse_intel(text)),
        "@" => Some(parse_verilog(text)),
        _ => None,
    }
}

fn parse_intel(text: &str) -> Result<Segments, Error> {
    let (mut segments, mut base) = (Segments::new(), 0);
    for (line, blame) in lines(text) {
        match line
            .parse::<Record>()
            .map_err(|error| blame(error.to_string()))?
        {
            Record::Data { offset, value } => {
                append(&mut segments, base + u64::from(offset), &value).map_err(blame)?;
            }
            Record::ExtendedSegmentAddress(segment) => base = u64::from(segment) << 4,
            Record::ExtendedLinearAddress(high) => base = u64::from(high) << 16,
            Record::StartSegmentAddress { .. } | Record::StartLinearAddress(_) => {}
            Record::EndOfFile => return Ok(segments),
        }
    }
    refuse("the Intel HEX file is cut off: it has no end record")
}

/// As `$readmemh` takes it: each number is one word, and an `@` gives the index of the next.
fn parse_verilog(text: &str) -> Result<Segments, Error> {
    let (mut segments, mut index, mut width) = (Segments::new(), 0_u64, None);
    for (line, blame) in lines(text) {
        for word in line.split_whitespace() {
            let digits = word.strip_prefix('@').unwrap_or(word);
            let value = u64::from_str_radix(digits, 16)
                .map_err(|_| blame(format!("`{word:.20}` is not a hex number")))?;
            if digits != word {
                index = value;
                continue;
            }
            let width = *width.get_or_insert(digits.len().div_ceil(2).min(8));
            if digits.len() > 2 * width {
                return Err(blame(format!("`{word:.20}` is wider than the first word")));
            }
            let address = index.saturating_mul(width as u64);
            append(&mut segments, address, &value.to_le_bytes()[..width]).map_err(&blame)?;
            index += 1;
        }
    }
    Ok(segments)
}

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
