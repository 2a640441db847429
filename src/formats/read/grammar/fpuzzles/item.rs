//! The cells and the number of one clue.

use serde_json::Value;

use crate::formats::read::rule_list::RuleList;
use crate::formats::{ReadError, quoted};
use crate::grid::Cell;

pub(super) fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice)
}

/// One cage, line or dot.
pub(super) struct Item<'a> {
    pub key: &'a str,
    pub value: &'a Value,
}

impl Item<'_> {
    /// Any other text, such as `<10`, is a rule of the setter's own.
    pub fn number(&self, list: &RuleList) -> Result<Option<i64>, ReadError> {
        let value = &self.value["value"];
        let text = value.as_str().map_or_else(|| value.to_string(), |text| text.trim().into());
        let cause = || format!("a {} with the value {} is not supported", self.key, quoted(&text));
        match value.is_null() || text.is_empty() {
            true => Ok(None),
            false => text.parse().map(Some).map_err(|_| list.error(cause()).unsupported()),
        }
    }

    pub fn cells(&self, field: &str, list: &RuleList) -> Result<Vec<Cell>, ReadError> {
        self.cells_named(&self.value[field], list)
    }

    pub fn lines(&self, list: &RuleList) -> Result<Vec<Vec<Cell>>, ReadError> {
        let lines = self.value["lines"].as_array();
        let lines =
            lines.ok_or_else(|| list.error(format!("expected the lines of a {}", self.key)))?;
        lines.iter().map(|line| self.cells_named(line, list)).collect()
    }

    fn cells_named(&self, names: &Value, list: &RuleList) -> Result<Vec<Cell>, ReadError> {
        let cell = |name: &Value| {
            let cause = || {
                format!(
                    "a {} names {}, which is no cell of the board",
                    self.key,
                    quoted(name.to_string().trim_matches('"'))
                )
            };
            name.as_str()
                .and_then(|name| Cell::parse(name, list.shape))
                .ok_or_else(|| list.error(cause()))
        };
        items(names).iter().map(cell).collect()
    }
}
