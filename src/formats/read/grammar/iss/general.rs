//! The constraints that hold a table, a pattern or an automaton, and those of areas that must be found.

use std::sync::Arc;

use super::reader::{Added, Reader};
use crate::formats::ReadError;
use crate::formats::iss::{self, Packing};
use crate::grid::{Cell, Layer};
use crate::rules::chaos::{arrow, connected, count};
use crate::rules::general::{automaton, replicate};
use crate::rules::lines::regex;
use crate::rules::{BuiltIn, Kind, Pattern};

/// The names of each line's cells. An empty argument parts two lines, and so does a label, which starts with `_`.
fn lines<'a>(arguments: &'a [&'a str]) -> impl Iterator<Item = &'a [&'a str]> {
    arguments
        .split(|argument| argument.is_empty() || argument.starts_with('_'))
        .filter(|line| !line.is_empty())
}

impl Reader {
    fn fault(&self, cause: &str) -> ReadError {
        self.list.error(format!("cannot read this {}: {cause}", self.name))
    }

    /// Its key has a bit for each two digits. In the older `Binary`, two of the key's symbols change places.
    pub(super) fn add_pairs(&mut self, kind: &'static Kind, arguments: &[&str]) -> Added {
        let (key, rest) = self.first(arguments)?;
        let swapped = |symbol| match symbol {
            '-' if self.name.starts_with("Binary") => '_',
            '_' if self.name.starts_with("Binary") => '-',
            _ => symbol,
        };
        let (values, count) = (self.list.shape.values(), self.list.shape.digit_count());
        let bits = Packing::Set.unpack(&key.chars().map(swapped).collect::<String>());
        let bits = bits.ok_or_else(|| self.expected("a table in base 64", key))?;
        if bits.iter().skip(count * count).any(|&is_allowed| is_allowed) {
            self.list.warn(format!(
                "the table of a {} is for more digits than the board has",
                self.name
            ));
        }
        let all = values.clone().flat_map(|one| values.clone().map(move |other| vec![one, other]));
        let table =
            all.zip(bits).filter_map(|(pair, is_allowed)| is_allowed.then_some(pair)).collect();
        match lines(rest).map(|names| self.cells(names)).collect::<Result<Vec<_>, _>>()? {
            groups if groups.is_empty() => Err(self.fault("it has no cells")),
            groups => self.list.add_rule(BuiltIn::on_groups(kind, groups).with_table(table)),
        }
    }

    /// Older strings escape the pattern as a link does.
    pub(super) fn add_regex(&mut self, arguments: &[&str]) -> Added {
        let (code, rest) = self.first(arguments)?;
        let text = match code.contains('%') {
            true => percent_encoding::percent_decode_str(code).decode_utf8().ok().map(String::from),
            false => iss::unpack_text(code),
        };
        let text = text
            .ok_or_else(|| self.expected("a pattern in base 64", code))?
            .replace(char::is_whitespace, "");
        let pattern =
            Arc::new(Pattern::parse(&text, self.list.shape).map_err(|cause| self.fault(&cause))?);
        lines(rest).next().ok_or_else(|| self.fault("it has no cells"))?;
        for names in lines(rest) {
            let mut rule = BuiltIn::on_cells(&regex::REGEX, None, self.cells(names)?);
            rule.arguments.pattern = Some(Arc::clone(&pattern));
            self.list.add_rule(rule)?;
        }
        Ok(())
    }

    /// The lines of one segment share a rule, and each other line has its own.
    pub(super) fn add_automaton(&mut self, arguments: &[&str]) -> Added {
        let (code, rest) = self.first(arguments)?;
        let runs = lines(rest).map(|names| self.segments(names)).collect::<Result<Vec<_>, _>>()?;
        runs.first().ok_or_else(|| self.fault("it has no cells"))?;
        let (plain, broken): (Vec<_>, Vec<_>) =
            runs.into_iter().partition(|segments| segments.len() == 1);
        for (has_breaks, rules) in [(false, vec![plain.concat()]), (true, broken)] {
            let machine = iss::unpack_automaton(code, self.list.shape, has_breaks)
                .map_err(|cause| self.fault(&cause))?;
            let machine = Arc::new(machine);
            for groups in rules.into_iter().filter(|groups| !groups.is_empty()) {
                if has_breaks && !machine.has_breaks() {
                    return Err(self.fault(
                        "it has several segments, but its automaton has no step between two",
                    ));
                }
                let mut rule = BuiltIn::on_groups(&automaton::AUTOMATON, groups);
                rule.arguments.automaton = Some(Arc::clone(&machine));
                self.list.add_rule(rule)?;
            }
        }
        Ok(())
    }

    /// The rule without its parts, unless it has no target. Its targets are a set that counts on from its origin.
    pub(super) fn replicate(&self, arguments: &[&str]) -> Result<Option<BuiltIn>, ReadError> {
        let (code, origin) = (
            arguments.first().copied().unwrap_or(""),
            self.cell(arguments.get(1).unwrap_or(&"R1C1"))?,
        );
        let members = Packing::Set
            .unpack(code)
            .ok_or_else(|| self.expected("its targets in base 64", code))?;
        let group = self.groups.values().find(|cells| cells.contains(&origin));
        let cells = group.cloned().unwrap_or_else(|| self.list.shape.cells().collect());
        let later = &cells[cells.partition_point(|&cell| cell < origin)..];
        let targets = (0..members.len())
            .filter(|&place| members[place])
            .map(|place| later.get(place).copied());
        let targets: Vec<Cell> = targets
            .collect::<Option<_>>()
            .ok_or_else(|| self.fault("a target lies past the last cell"))?;
        Ok((!targets.is_empty())
            .then(|| BuiltIn::on_groups(&replicate::REPLICATE, vec![vec![origin], targets])))
    }

    /// A group of cells, or none for the board; the digits; and perhaps a size.
    pub(super) fn add_connected(&mut self, arguments: &[&str]) -> Added {
        let [prefix, digits, size @ ..] = arguments else {
            return Err(self.expected("a group and its digits, such as ~1_2", &arguments.join("~")));
        };
        let cells =
            if prefix.is_empty() { Some(Vec::new()) } else { self.groups.get(*prefix).cloned() };
        let cells =
            cells.ok_or_else(|| self.expected("the prefix of a Var, such as VA", prefix))?;
        let size = size
            .first()
            .filter(|size| !size.is_empty())
            .map(|size| self.number(size))
            .transpose()?;
        self.list.add_rule(
            BuiltIn::on_cells(&connected::CONNECTED, size, cells)
                .with_digits(self.digits(digits.split('_'))?),
        )
    }

    pub(super) fn add_chaos_arrow(&mut self, arguments: &[&str]) -> Added {
        self.add_chaos_clue(&arrow::CHAOS_ARROW, arguments)
    }

    pub(super) fn add_chaos_count(&mut self, arguments: &[&str]) -> Added {
        self.add_chaos_clue(&count::CHAOS_COUNT, arguments)
    }

    /// The cell that counts, what it leaves out, and the regions of the cells that it counts.
    fn add_chaos_clue(&mut self, kind: &'static Kind, arguments: &[&str]) -> Added {
        if !self.has_chaos {
            return Err(self.fault("it needs a ChaosConstruction"));
        }
        let (counter, rest) = self.first(arguments)?;
        let (left_out, names) = self.first(rest).unwrap_or(("", &[]));
        let left_out = if left_out.is_empty() { 0 } else { self.number(left_out)? };
        let mut groups = vec![vec![self.cell(counter)?]];
        for arm in self.segments(names)?.into_iter().filter(|_| !names.is_empty()) {
            let on_board = |cell: Cell| {
                if cell.layer() == Layer::REGIONS { cell.on(Layer::BOARD) } else { cell }
            };
            groups.push(arm.into_iter().map(on_board).collect());
        }
        let mut rule = BuiltIn::on_groups(kind, groups);
        rule.arguments.number = (left_out != 0).then_some(left_out);
        self.list.add_rule(rule)
    }
}
