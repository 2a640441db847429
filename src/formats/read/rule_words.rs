//! The words by which other people's files speak of rules.

use crate::rules;

/// Other names for our whole-board rules, without case, punctuation or the word "sudoku".
const ALIASES: [(&str, &[&str]); 8] = [
    ("diagonal", &["x", "diagonals"]),
    ("windoku", &["hyper", "window", "nrc"]),
    ("disjoint", &["disjointgroups", "disjointsets"]),
    ("anti-knight", &["knight", "knightsmove", "knightmove"]),
    ("anti-king", &["king", "kingsmove", "kingmove"]),
    ("non-consecutive", &["anticonsecutive"]),
    ("no-boxes", &["latin", "latinsquare"]),
    ("global-modular", &["globalmod", "globalmodularity"]),
];

/// Ways to say that there is no further rule.
const PLAIN: [&str; 14] = [
    "", "classic", "standard", "normal", "regular", "plain", "vanilla", "default", "none", "rules",
    "apply", "row", "column", "box",
];

/// Words that suggest a rule, after a part of the names of our rules that would answer to them.
const SUGGESTIONS: [(&str, &[&str]); 22] = [
    ("diagonal", &["diagonal", "antidiagonal", "sudokux", "xsudoku"]),
    ("knight", &["knight", "antiknight"]),
    ("king", &["antiking", "kingsmove"]),
    ("consecutive", &["consecutive", "nonconsecutive", "anticonsecutive"]),
    ("disjoint", &["disjoint", "disjointgroup"]),
    ("windoku", &["windoku", "hypersudoku"]),
    ("no-boxes", &["latinsquare"]),
    ("jigsaw", &["jigsaw", "irregular", "squiggly", "nonomino", "region", "extraregion", "zone"]),
    ("cage", &["killer", "cage", "killercage", "calcudoku", "kenken"]),
    ("thermo", &["thermo", "thermometer"]),
    ("arrow", &["arrow"]),
    ("white", &["kropki"]),
    ("whisper", &["whisper"]),
    ("renban", &["renban"]),
    ("palindrome", &["palindrome"]),
    ("greater", &["greaterthan", "futoshiki", "inequality", "inequalities"]),
    ("odd", &["oddeven", "evenodd", "parity"]),
    ("sandwich", &["sandwich", "sandwichsum"]),
    ("skyscraper", &["skyscraper"]),
    ("chaos", &["chaosconstruction"]),
    ("samurai", &["samurai"]),
    ("", &["variant", "xv"]),
];

/// The keys and headers whose values name rules.
const RULE_KEYS: [&str; 8] =
    ["rule", "rules", "ruleset", "variant", "variants", "variation", "constraint", "constraints"];

/// A word in some text that suggests a rule.
#[derive(Clone, Copy)]
pub(super) struct Mention<'a> {
    pub word: &'a str,
    /// A puzzle that has a rule with this in its name has what the word speaks of.
    pub answer: &'static str,
}

/// The letters and digits of a text, in lower case.
pub(super) fn squeezed(text: &str) -> String {
    text.chars().filter(|symbol| symbol.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

pub(super) fn is_rule_key(key: &str) -> bool {
    key.len() < 16 && RULE_KEYS.contains(&squeezed(key).as_str())
}

/// Our name for the one whole-board rule that a text such as `Anti_Knight` or `Sudoku X` names.
pub(super) fn whole_board_rule(text: &str) -> Option<&'static str> {
    match text {
        "diagonal+" => return Some("anti-diagonal"),
        "diagonal-" => return Some("main-diagonal"),
        _ => {}
    }
    let name = squeezed(text).replace("sudoku", "");
    let alias = ALIASES.iter().find(|(_, aliases)| aliases.contains(&name.as_str()));
    let is_it = |own: &str| own.bytes().filter(|&byte| byte != b'-').eq(name.bytes());
    alias.map(|&(own, _)| own).or_else(|| rules::find_whole_board(is_it))
}

/// The whole-board rules that a text lists, unless it says anything else.
pub(super) fn whole_board_rules(text: &str) -> Option<Vec<&'static str>> {
    let mut names = Vec::new();
    for item in text.split([',', ';', '&', '/']).flat_map(|item| item.split(" and ")) {
        if let Some(name) = whole_board_rule(item.trim()) {
            names.push(name);
            continue;
        }
        let is_plain = |word: &&str| PLAIN.contains(&squeezed(word).replace("sudoku", "").as_str());
        for word in item.split_whitespace().filter(|word| !is_plain(word)) {
            names.push(whole_board_rule(word)?);
        }
    }
    Some(names)
}

/// The words of a text that suggest a rule.
pub(super) fn mentions(text: &str) -> impl Iterator<Item = Mention<'_>> {
    let bytes = text.as_bytes();
    // Generators speak of diagonal symmetry, which is no rule.
    let has_symmetry = move || text.contains("ymmetr") || text.contains("YMMETR");
    let at_start = move |start: usize| {
        SUGGESTIONS.iter().find_map(|&(answer, stems)| {
            let end = stems.iter().find_map(|stem| end_of(stem, bytes, start))?;
            Some(Mention { word: &text[start..end], answer })
        })
    };
    (0..bytes.len())
        .filter(move |&at| bytes[at].is_ascii_alphabetic() && is_boundary(bytes, at))
        .filter_map(at_start)
        .filter(move |mention| mention.answer != "diagonal" || !has_symmetry())
}

/// Whether a word starts or ends before this byte. `antiKnight` is two words.
fn is_boundary(bytes: &[u8], at: usize) -> bool {
    let (Some(before), Some(after)) = (bytes[..at].last(), bytes.get(at)) else { return true };
    !(before.is_ascii_alphabetic() && after.is_ascii_alphabetic())
        || (before.is_ascii_lowercase() && after.is_ascii_uppercase())
}

/// Where the words that spell the stem, or its plural, end if they start here.
fn end_of(stem: &str, bytes: &[u8], start: usize) -> Option<usize> {
    let mut at = start;
    for letter in stem.bytes() {
        at += usize::from(matches!(bytes.get(at)?, b' ' | b'-' | b'_' | b'/' | b'\''));
        at += bytes.get(at).filter(|byte| byte.to_ascii_lowercase() == letter).map(|_| 1)?;
    }
    at += usize::from(matches!(bytes.get(at), Some(b's' | b'S')));
    is_boundary(bytes, at).then_some(at)
}
