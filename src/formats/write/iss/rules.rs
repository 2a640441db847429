//! Each of our rules as the constraints that have its meaning there.

use super::board::{Board, constraint};
use crate::formats::iss::{self, Packing};
use crate::grid::{Cell, Layer};
use crate::rules::board::no_ties::NO_TIES;
use crate::rules::chaos::{connected, region_of};
use crate::rules::general::automaton;
use crate::rules::groups::weighted_sum;
use crate::rules::lines::{lockout, modular};
use crate::rules::outside::full_rank::FULL_RANK;
use crate::rules::whisper;
use crate::rules::{BuiltIn, Edge, kropki, rectangle};
use crate::words::joined;

/// The rules that are a name there and their cells, after their number if they have one.
const PLAIN: [(&str, &str); 14] = [
    ("region", "AllDifferent"),
    ("sum", "Sum"),
    ("thermo", "Thermo"),
    ("renban", "Renban"),
    ("palindrome", "Palindrome"),
    ("between", "Between"),
    ("zipper", "Zipper"),
    ("double-arrow", "DoubleArrow"),
    ("lunchbox", "Lunchbox"),
    ("rellik-cage", "RellikCage"),
    ("equality-cage", "EqualityCage"),
    ("value-index", "ValueIndexing"),
    ("counting-circles", "CountingCircles"),
    ("count-distinct", "CountDistinct"),
];
/// Those that stand on an edge.
const MARKS: [(&str, &str); 5] = [
    ("white", "WhiteDot"),
    ("black", "BlackDot"),
    ("x", "X"),
    ("v", "V"),
    ("greater", "GreaterThan"),
];
/// Those that stand at one end of a line.
const OUTSIDE: [(&str, &str); 6] = [
    ("skyscraper", "Skyscraper"),
    ("hidden-skyscraper", "HiddenSkyscraper"),
    ("x-sum", "XSum"),
    ("numbered-room", "NumberedRoom"),
    ("full-rank", "FullRank"),
    ("shared-rank", "FullRank"),
];
const LARGEST_LINE_SUM: i64 = 30;

fn their_name(table: &[(&str, &'static str)], rule: &BuiltIn) -> Option<&'static str> {
    table.iter().find(|&&(own, _)| own == rule.kind.name).map(|&(_, theirs)| theirs)
}

/// Several constraints as one alternative.
fn as_one(constraints: Vec<String>) -> String {
    if constraints.len() == 1 {
        constraints.concat()
    } else {
        format!(".And{}.End", constraints.concat())
    }
}

impl Board<'_> {
    /// `None` if that program cannot say it.
    pub(super) fn constraints(&mut self, rule: &BuiltIn) -> Option<Vec<String>> {
        self.whole_board(rule)
            .map(|text| Vec::from_iter((!text.is_empty()).then_some(text)))
            .or_else(|| self.nested(rule))
    }

    /// The constraints for a rule that may stand within another.
    fn nested(&mut self, rule: &BuiltIn) -> Option<Vec<String>> {
        match rule.kind.name {
            "and" => Some(self.each_nested(&rule.members())?.concat()),
            "or" => Some(vec![format!(
                ".Or{}.End",
                String::from_iter(self.each_nested(&rule.members())?.into_iter().map(as_one))
            )]),
            "replicate" => match self.replicate(rule) {
                Some(text) => Some(vec![text]),
                None => Some(self.each_nested(&rule.members())?.concat()),
            },
            "automaton" => self.automaton(rule),
            _ => self
                .outside(rule)
                .or_else(|| self.local(rule))
                .map(|text| vec![text])
                .or_else(|| self.spelled(rule)),
        }
    }

    fn each_nested(&mut self, rules: &[BuiltIn]) -> Option<Vec<Vec<String>>> {
        rules.iter().map(|rule| self.nested(rule)).collect()
    }

    /// The text is empty for what the board's opening has said.
    fn whole_board(&self, rule: &BuiltIn) -> Option<String> {
        let shape = self.shape;
        let (is_sudoku, is_classic_range) = (!self.is_raw, shape.values() == (1..=9));
        let is_square = is_sudoku && shape.rows() == shape.columns();
        let is_dot = |rule: &BuiltIn| rule.is(&kropki::WHITE) || rule.is(&kropki::BLACK);
        let is_strict = [&kropki::NEGATIVE_WHITE, &kropki::NEGATIVE_BLACK]
            .iter()
            .all(|kind| self.rules.built_in().any(|rule| rule.is(kind) && rule.is_optional()))
            && !self.has_such(&|rule| is_dot(rule) && rule.number().is_some());
        let has_regions =
            self.knows_regions() || !self.rules.has_boxes() && rule.regions(shape).is_empty();
        let text = match rule.kind.name {
            "raw" | "no-boxes" | "jigsaw" => "",
            "var" if rule.arguments.digit_lists.is_empty() => "",
            "negative-white" if is_strict && rule.is_optional() => ".StrictKropki",
            "negative-black" if is_strict && rule.is_optional() => "",
            "diagonal" if is_square => ".Diagonal~-1.Diagonal~1",
            "main-diagonal" if is_square => ".Diagonal~-1",
            "anti-diagonal" if is_square => ".Diagonal~1",
            "windoku"
                if is_square
                    && self.knows_box_shape()
                    && shape.box_size() == shape.digit_count() =>
            {
                ".Windoku"
            }
            "disjoint" if is_square && self.knows_box_shape() => ".DisjointSets",
            "anti-knight" if is_sudoku => ".AntiKnight",
            "anti-king" if is_sudoku => ".AntiKing",
            "anti-taxicab" if *shape.values().start() == 1 => ".AntiTaxicab",
            "global-entropy" if is_classic_range => ".GlobalEntropy",
            "global-modular" if shape.digit_count() == 9 => ".GlobalMod",
            "dutch-flatmates" if is_classic_range => ".DutchFlatmates",
            "region-same-values" if is_sudoku && (has_regions || !shape.has_real_boxes()) => {
                ".RegionSameValues"
            }
            "no-ties" if is_square && shape.rows() == shape.digit_count() => ".FullRankTies~none",
            "doppelganger" if is_sudoku && (self.has_own_boxes() || !self.knows_regions()) => {
                ".Doppelganger"
            }
            "chaos" if is_sudoku => ".ChaosConstruction",
            "non-consecutive" => ".AntiConsecutive",
            "negative-xv" => ".StrictXV",
            "connected" => return self.connected(rule),
            "chaos-arrow" => return self.chaos_clue("ChaosArrow", rule),
            "chaos-count" => return self.chaos_clue("ChaosCount", rule),
            _ => return None,
        };
        Some(text.into())
    }

    fn connected(&self, rule: &BuiltIn) -> Option<String> {
        let cells = connected::cells(rule, self.shape);
        let prefix =
            self.groups.iter().find(|(_, own)| **own == cells).map_or("", |(prefix, _)| prefix);
        let arguments = [prefix.into(), joined(rule.digits(), "_")]
            .into_iter()
            .chain(rule.number().map(|size| size.to_string()));
        (self.layer_of(cells[0])? == cells && !rule.digits().is_empty())
            .then(|| constraint("ConnectedValues", arguments))
    }

    fn chaos_clue(&self, name: &str, rule: &BuiltIn) -> Option<String> {
        let arm = |cells: &Vec<Cell>| {
            Vec::from_iter(cells.iter().map(|&cell| self.name(region_of(cell))))
        };
        let arms = Vec::from_iter(rule.groups()[1..].iter().map(arm)).join(&"-".to_owned());
        (!self.is_raw).then(|| {
            constraint(
                name,
                [vec![self.name(rule.cells()[0]), rule.clue().to_string()], arms].concat(),
            )
        })
    }

    /// A second clue at one place stands within an `And`, where it replaces no other.
    fn claim(&mut self, place: String, text: String) -> Option<String> {
        Some(if self.claims.insert(place) { text } else { format!(".And{text}.End") })
    }

    fn outside(&mut self, rule: &BuiltIn) -> Option<String> {
        if rule.kind.name == "little-killer" {
            let start = self.name(self.start_of_diagonal(rule.cells()).filter(|_| !self.is_raw)?);
            return self.claim(
                format!("LittleKiller {start}"),
                constraint("LittleKiller", [rule.clue().to_string(), start]),
            );
        }
        let (position, clue) =
            (rule.arguments.position.filter(|_| !self.is_raw)?, rule.clue().to_string());
        let line = format!(
            "{}{}",
            if matches!(position.edge, Edge::Left | Edge::Right) { 'R' } else { 'C' },
            position.line + 1
        );
        let name = match rule.kind.name {
            "sandwich" => {
                return self
                    .claim(format!("Sandwich {line}"), constraint("Sandwich", [clue, line]));
            }
            "x-sum" if rule.clue() == 0 => return None,
            // Whether ranks may be shared is one choice for the whole puzzle there.
            "shared-rank" if self.has(&FULL_RANK) && !self.has(&NO_TIES) => return None,
            _ => their_name(&OUTSIDE, rule)?,
        };
        let clues = if matches!(position.edge, Edge::Left | Edge::Top) {
            [&*clue, ""]
        } else {
            ["", &*clue]
        };
        self.claim(format!("{name} {position}"), constraint(name, [&*line, clues[0], clues[1]]))
    }

    /// The end at which that program has a place for the clue of this diagonal.
    fn start_of_diagonal(&self, cells: &[Cell]) -> Option<Cell> {
        let (top, bottom) = (*cells.iter().min()?, *cells.iter().max()?);
        let (last_row, last_column) = (self.shape.rows() - 1, self.shape.columns() - 1);
        match top.column().cmp(&bottom.column()) {
            std::cmp::Ordering::Equal => None,
            std::cmp::Ordering::Less if top.column() == 0 => Some(top),
            std::cmp::Ordering::Less => (bottom.row() < last_row).then_some(bottom),
            std::cmp::Ordering::Greater if top.row() == 0 => Some(top),
            std::cmp::Ordering::Greater => (bottom.row() == last_row
                && (1..last_column).contains(&bottom.column()))
            .then_some(bottom),
        }
    }

    fn local(&mut self, rule: &BuiltIn) -> Option<String> {
        let (shape, cells, digits) = (self.shape, rule.cells(), rule.digits());
        let (all, first) = (rule.groups().concat(), *cells.first()?);
        let with = |name: &str, head: &dyn ToString| {
            Some(constraint(name, [vec![head.to_string()], self.names(&all)].concat()))
        };
        let lines = |mark: &str| {
            Vec::from_iter(rule.groups().iter().map(|line| self.names(line))).join(&mark.to_owned())
        };
        let lies_alike = self.layer_of(first).is_some()
            && cells.iter().all(|cell| cell.layer() == first.layer());
        match rule.kind.name {
            "cage" if rule.number() != Some(0) => with("Cage", &rule.clue()),
            "little-killer" => with("Sum", &rule.clue()),
            "whisper" => with("Whisper", &rule.number().unwrap_or(whisper::usual_gap(shape))),
            "lockout" => with("Lockout", &lockout::gap(rule, shape)),
            "modular" => with("Modular", &modular::modulus(rule)),
            "sum-line" if rule.clue() <= LARGEST_LINE_SUM => with("SumLine", &rule.clue()),
            "sum-loop" if rule.clue() <= LARGEST_LINE_SUM => {
                Some(with("SumLine", &rule.clue())? + "~LOOP")
            }
            "entropic" if shape.values() == (1..=9) => {
                Some(constraint("Entropic", self.names(cells)))
            }
            "region-sum" if self.knows_regions() && cells.last() != Some(&first) => {
                Some(constraint("RegionSumLine", self.names(cells)))
            }
            "arrow" if cells.len() == 1 => Some(constraint("Arrow", self.names(&all))),
            "arrow"
                if lies_alike
                    && cells.is_sorted_by(|one, next| one < next && one.touches(*next)) =>
            {
                with("PillArrow", &cells.len())
            }
            "clone" if cells[..cells.len() - 1] == rule.groups()[1][1..] => Some(constraint(
                "SameValues",
                [
                    vec![(cells.len() + 1).to_string(), self.name(rule.groups()[1][0])],
                    self.names(cells),
                ]
                .concat(),
            )),
            "same-values" => with("SameValues", &rule.groups().len()),
            "equal-sum" => Some(constraint("EqualSum", lines("-"))),
            "weighted-sum" => self.sum(
                &Vec::from_iter(
                    cells.iter().copied().zip(weighted_sum::factors(rule).iter().copied()),
                ),
                rule.clue(),
            ),
            "quadruple"
                if lies_alike
                    && !digits.is_empty()
                    && first
                        .layer()
                        .cell(first.row() + 1, first.column() + 1)
                        .is_some_and(|last| rectangle(first, last) == cells) =>
            {
                let arguments =
                    [self.name(first)].into_iter().chain(digits.iter().map(i64::to_string));
                self.claim(format!("Quad {first}"), constraint("Quad", arguments))
            }
            "quadruple" | "contains" if !digits.is_empty() => {
                with("ContainAtLeast", &joined(digits, "_"))
            }
            "contains-exactly" if !digits.is_empty() => with("ContainExact", &joined(digits, "_")),
            "look-and-say" if rule.table().iter().flatten().all(|&figure| figure <= 9) => {
                with("LookAndSay", &joined(rule.table().iter().flatten(), ""))
            }
            "column-index" if !self.is_raw => with("Indexing", &'C'),
            "row-index" if !self.is_raw => with("Indexing", &'R'),
            "regex" => with("Regex", &iss::pack_text(&rule.arguments.pattern.as_ref()?.text)),
            "pairs" | "all-pairs" => {
                let has = |one, other| rule.table().contains(&vec![one, other]);
                let bits =
                    shape.values().flat_map(|one| shape.values().map(move |other| has(one, other)));
                let is_symmetric = rule.table().iter().all(|row| has(row[1], row[0]));
                let name = if rule.kind.name == "pairs" {
                    "Pair"
                } else {
                    is_symmetric.then_some("PairX")?
                };
                Some(constraint(
                    name,
                    [vec![Packing::Set.pack(bits.collect()), "_".into()], lines("")].concat(),
                ))
            }
            _ if their_name(&MARKS, rule).is_some() => {
                let is_plain = rule.number().is_none() && lies_alike && first.touches(cells[1]);
                Some(constraint(their_name(&MARKS, rule).filter(|_| is_plain)?, self.names(cells)))
            }
            _ => Some(constraint(
                their_name(&PLAIN, rule)?,
                rule.number().map(|own| own.to_string()).into_iter().chain(self.names(&all)),
            )),
        }
    }

    fn automaton(&self, rule: &BuiltIn) -> Option<Vec<String>> {
        let machine = automaton::machine(rule);
        let mark = if machine.has_breaks() { "-" } else { "" }.to_owned();
        let lines = Vec::from_iter(rule.groups().iter().map(|line| self.names(line))).join(&mark);
        let arguments =
            [vec![iss::pack_automaton(machine, self.shape)?, "_".into()], lines].concat();
        // There, a line without cells is none.
        let has_cells =
            automaton::runs(rule).all(|groups| groups.len() > 1 || !groups[0].is_empty());
        has_cells.then(|| vec![constraint("NFA", arguments)])
    }

    /// `None` unless that program can move the parts as we do.
    fn replicate(&mut self, rule: &BuiltIn) -> Option<String> {
        fn moves_alike(rule: &BuiltIn, layer: Layer) -> bool {
            let knows_places = [
                "region-sum",
                "minimum",
                "maximum",
                "little-killer",
                "box-index",
                "chess",
                "replicate",
            ]
            .contains(&rule.kind.name)
                || rule.kind.name.ends_with("-index") && rule.kind.name != "value-index";
            !knows_places
                && rule.groups().iter().flatten().all(|cell| cell.layer() == layer)
                && rule.arguments.parts.iter().all(|part| moves_alike(part, layer))
        }
        let (origin, targets, parts) = (rule.cells()[0], &rule.groups()[1], &rule.arguments.parts);
        let can_move = targets.iter().all(|&target| target >= origin)
            && parts.iter().all(|part| moves_alike(part, origin.layer()));
        let later =
            self.layer_of(origin).filter(|_| can_move)?.into_iter().filter(|&cell| cell >= origin);
        let head = constraint(
            "Replicate",
            [
                Packing::Set.pack(later.map(|cell| targets.contains(&cell)).collect()),
                self.name(origin),
            ],
        );
        Some(format!("{head}{}.End", self.each_nested(parts)?.concat().concat()))
    }
}
