//! The keys of all backends in one list, which is worked out from their descriptors as the crate compiles.

use std::sync::LazyLock;

use super::BACKENDS;
use crate::key::Key;

/// Compiling fails if there are more keys than this.
const ROOM: usize = 128;

/// The keys in the order that the backends first name them, and how many they are.
const fn gather() -> ([Key; ROOM], usize) {
    let (mut all, mut count) = ([Key::flag("", ""); ROOM], 0);
    let mut backends = BACKENDS;
    while let [backend, later_backends @ ..] = backends {
        let mut groups = backend.keys;
        while let [group, later_groups @ ..] = groups {
            let mut keys = *group;
            while let [key, later_keys @ ..] = keys {
                if place_among(all.split_at(count).0, *key).is_none() {
                    all[count] = *key;
                    count += 1;
                }
                keys = later_keys;
            }
            groups = later_groups;
        }
        backends = later_backends;
    }
    (all, count)
}

/// A key is known by its name and its summary.
const fn place_among(keys: &[Key], key: Key) -> Option<usize> {
    let mut place = 0;
    while place < keys.len() {
        if keys[place].name.eq_ignore_ascii_case(key.name)
            && keys[place].summary.eq_ignore_ascii_case(key.summary)
        {
            return Some(place);
        }
        place += 1;
    }
    None
}

impl Key {
    /// Every key but `version`, `summary` and `backend`. A name may stand again for other backends.
    pub const ALL: &[Key] = {
        const GATHERED: &([Key; ROOM], usize) = &gather();
        let (all, count) = GATHERED;
        all.split_at(*count).0
    };

    /// The backends whose recipes may have it.
    pub fn backends(self) -> &'static [&'static str] {
        static NAMES: LazyLock<Vec<Vec<&str>>> = LazyLock::new(|| {
            let names = |&key: &Key| {
                let having = BACKENDS.iter().filter(|backend| {
                    backend.keys.iter().any(|keys| place_among(keys, key).is_some())
                });
                having.map(|backend| backend.name).collect()
            };
            Key::ALL.iter().map(names).collect()
        });
        &NAMES[place_among(Key::ALL, self).expect("every key is some backend's")]
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn no_key_hides_another() {
        for backend in BACKENDS {
            for key in backend.keys() {
                // Two models may differ in their default, which comes first.
                let choices =
                    |key: Key| BTreeSet::from_iter(key.expected().split(' ').map(String::from));
                assert_eq!(choices(Key::ALL[place_among(Key::ALL, key).unwrap()]), choices(key));
                assert_eq!(backend.keys().filter(|other| other.name == key.name).count(), 1);
                assert!(key.backends().contains(&backend.name));
            }
        }
    }
}
