//! Expanding the base-64 form of lz-string. The crates for it cannot limit their output, which can
//! grow with the square of their input.

use std::ops::Range;

#[derive(Debug, PartialEq)]
pub(super) enum Fault {
    Garbled,
    TooLong,
    /// Something follows its end.
    Followed,
}

/// The first codes stand for no phrase: a new 8-bit character, a new 16-bit one, and the end.
const END: usize = 2;

/// The text, if it has at most `limit` UTF-16 units. A link may have a space for `+`, or `-` for `/`.
pub(super) fn expand(text: &str, limit: usize) -> Result<String, Fault> {
    let sextet = |symbol: u8| match symbol {
        b'A'..=b'Z' => Some(symbol - b'A'),
        b'a'..=b'z' => Some(symbol - b'a' + 26),
        b'0'..=b'9' => Some(symbol - b'0' + 52),
        b'+' | b' ' => Some(62),
        b'/' | b'-' => Some(63),
        _ => None,
    };
    let sextets: Vec<u8> = text
        .trim_end_matches('=')
        .bytes()
        .map(sextet)
        .collect::<Option<_>>()
        .ok_or(Fault::Garbled)?;
    let mut bits = sextets
        .into_iter()
        .flat_map(|sextet| (0..6).rev().map(move |place| usize::from(sextet >> place & 1)));
    let mut read = |width: u32| {
        (0..width)
            .try_fold(0, |code, place| Some(code | bits.next()? << place))
            .ok_or(Fault::Garbled)
    };

    // Each phrase is a stretch of the output.
    let (mut out, mut phrases) = (Vec::<u16>::new(), vec![0..0; END + 1]);
    let mut last: Option<Range<usize>> = None;
    loop {
        let start = out.len();
        match (read((phrases.len() - usize::from(last.is_none())).ilog2() + 1)?, &last) {
            (END, _) => break,
            (wide @ (0 | 1), _) => {
                out.push(read(8 << wide)? as u16);
                phrases.push(start..start + 1);
            }
            (code, _) if code < phrases.len() => out.extend_from_within(phrases[code].clone()),
            (code, Some(last)) if code == phrases.len() => {
                out.extend_from_within(last.clone());
                out.push(out[last.start]);
            }
            _ => return Err(Fault::Garbled),
        }
        phrases.extend(last.replace(start..out.len()).map(|last| last.start..last.end + 1));
        if out.len() > limit {
            return Err(Fault::TooLong);
        }
    }
    if bits.any(|bit| bit == 1) { Err(Fault::Followed) } else { Ok(String::from_utf16_lossy(&out)) }
}
