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
