//! Times and sizes as people type them.

use std::ops::RangeInclusive;
use std::time::Duration;

use bytesize::ByteSize;

/// Reads `500ms`, `10s`, `2m` or `1h 30m`; a bare number is seconds.
pub fn parse_duration(text: &str) -> Result<Duration, String> {
    // To humantime, `M` is a month, which nobody means here.
    let seconds = |text: &str| {
        Some(humantime::parse_duration(text).ok().filter(|_| !text.contains('M'))?.as_secs_f64())
    };
    let total = match split_unit(text) {
        Some((count, "")) => Some(count),
        Some((count, unit)) => seconds(&format!("1{unit}")).map(|each| count * each),
        None => seconds(text).filter(|&total| total > 0.0),
    };
    let duration = total.and_then(|total| Duration::try_from_secs_f64(total).ok());
    duration.ok_or_else(|| "expected a time above zero, such as 500ms, 10s or 2m".into())
}

/// Reads `500M` or `4G`, with or without `B` or `iB`, in powers of 1024.
pub fn parse_bytes(text: &str) -> Result<u64, String> {
    let text = text.to_ascii_lowercase();
    let short = text.strip_suffix("ib").or(text.strip_suffix('b')).unwrap_or(&text);
    // To bytesize, only a unit with `i` is a power of 1024.
    let bytes = |(count, unit)| {
        Some(count * format!("1{unit}ib").parse::<ByteSize>().ok()?.as_u64() as f64)
    };
    let total = split_unit(short).and_then(bytes);
    total
        .map(|total: f64| total as u64)
        .ok_or_else(|| "expected a size with its unit, such as 500M or 4G".into())
}

/// Reads `30`, `22-26` or `22..26`. Either end may be left open.
pub fn parse_range(text: &str) -> Result<RangeInclusive<usize>, String> {
    let ends = ["..=", "..", "-", "–"].into_iter().find_map(|mark| text.split_once(mark));
    let (low, high) = ends.unwrap_or((text, text));
    let end =
        |text: &str, open| if text.is_empty() { Some(open) } else { text.trim().parse().ok() };
    let range = end(low, 0)
        .zip(end(high, usize::MAX))
        .filter(|(low, high)| low <= high && !text.is_empty());
    range
        .map(|(low, high)| low..=high)
        .ok_or_else(|| "expected a number or a rising range, such as 30 or 22-26".into())
}

/// A number above zero, and the letters after it. Scripts pass numbers such as `1e-05`, which only
/// `f64` reads, so the libraries get the unit alone.
fn split_unit(text: &str) -> Option<(f64, &str)> {
    let (count, unit) = text.split_at(text.trim_end_matches(char::is_alphabetic).len());
    Some((count.trim().parse().ok().filter(|&count| count > 0.0)?, unit))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_take_units() {
        for (text, milliseconds) in
            [("500ms", 500), ("10s", 10_000), ("2m", 120_000), ("1.5", 1500)]
        {
            assert_eq!(parse_duration(text), Ok(Duration::from_millis(milliseconds)));
        }
        for text in ["", "0", "-1", "inf", "NaN", "1e400", "5 parsecs"] {
            assert!(parse_duration(text).is_err(), "{text}");
        }
    }

    #[test]
    fn times_may_have_several_units_or_any_form_of_number() {
        for (text, milliseconds) in
            [("1m 30s", 90_000), ("2 minutes", 120_000), (".5s", 500), ("1e-2s", 10)]
        {
            assert_eq!(parse_duration(text), Ok(Duration::from_millis(milliseconds)));
        }
        assert!(["2M", "0s", "0m 0s"].iter().all(|text| parse_duration(text).is_err()));
    }

    #[test]
    fn sizes_need_units() {
        assert_eq!(parse_bytes("500M"), Ok(500 << 20));
        assert_eq!(parse_bytes("1.5GiB"), Ok(3 << 29));
        assert!(parse_bytes("500").is_err());
    }
}
