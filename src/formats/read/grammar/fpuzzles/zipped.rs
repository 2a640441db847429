//! SudokuPad's short spelling of JSON: no quotes around keys or colours, single quotes around text, `t` and `f` for
//! truth, and nothing at all for an empty object in a list.

use serde_json::Value;

/// The keys that are read, by their short names.
const KEYS: [(&str, &str); 9] = [
    ("ce", "cells"),
    ("ca", "cages"),
    ("re", "regions"),
    ("v", "value"),
    ("t", "title"),
    ("l", "lines"),
    ("a", "arrows"),
    ("o", "overlays"),
    ("u", "underlays"),
];

/// The text may also be plain JSON.
pub(super) fn parse(text: &str) -> serde_json::Result<Value> {
    serde_json::from_str(text).or_else(|_| serde_json::from_str(&spelled_out(text)))
}

fn spelled_out(text: &str) -> String {
    let (mut json, mut rest) = (String::new(), text);
    while let Some(first) = rest.chars().next() {
        let length = match first {
            '{' | '}' | '[' | ']' | ',' | ':' => {
                if matches!(first, ',' | ']') && json.ends_with(['[', ',']) {
                    json += "{}";
                }
                json.push(first);
                1
            }
            '\'' | '"' => {
                let length = quoted_length(rest, first);
                let inside = rest.get(1..length - 1).unwrap_or("");
                json.extend(["\"", &inside.replace("\\'", "'"), "\""]);
                length
            }
            _ => {
                let length = rest.find(['{', '}', '[', ']', ',', ':']).unwrap_or(rest.len());
                json += &word(rest[..length].trim(), rest[length..].starts_with(':'));
                length
            }
        };
        rest = &rest[length..];
    }
    json
}

/// The bytes up to and with the closing quote.
fn quoted_length(text: &str, quote: char) -> usize {
    let mut symbols = text.char_indices().skip(1);
    while let Some((at, symbol)) = symbols.next() {
        match symbol {
            '\\' => _ = symbols.next(),
            _ if symbol == quote => return at + 1,
            _ => {}
        }
    }
    text.len()
}

fn word(word: &str, is_key: bool) -> String {
    match word {
        _ if is_key => Value::from(
            KEYS.iter().find(|&&(short, _)| short == word).map_or(word, |&(_, long)| long),
        )
        .to_string(),
        "t" => "true".into(),
        "f" => "false".into(),
        _ if word.is_empty() || serde_json::from_str::<Value>(word).is_ok() => word.into(),
        _ => Value::from(word).to_string(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_short_form_is_spelled_out() {
        let text = r"{ce:[[,{v:5},],[,]],metadata:{t:'Ann\'s, [1]: x'},l:[{c:#0,c1:00ff00,r:t,h:f,w:0.5}]}";
        let json = r##"{"cells":[[{},{"value":5},{}],[{},{}]],"metadata":{"title":"Ann's, [1]: x"},
            "lines":[{"c":"#0","c1":"00ff00","r":true,"h":false,"w":0.5}]}"##;
        assert_eq!(parse(text).unwrap(), parse(json).unwrap());
    }
}
