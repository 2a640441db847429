//! Lists in sentences.

/// `a, b and c`
pub(crate) fn listed(items: impl IntoIterator<Item = impl ToString>, last_link: &str) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match &items[..] {
        [others @ .., last] if !others.is_empty() => {
            format!("{} {last_link} {last}", others.join(", "))
        }
        _ => items.concat(),
    }
}

/// These numbers with a mark between each two.
pub(crate) fn joined<'a>(numbers: impl IntoIterator<Item = &'a i64>, mark: &str) -> String {
    Vec::from_iter(numbers.into_iter().map(i64::to_string)).join(mark)
}
