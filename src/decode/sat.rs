//! SAT-competition output (`s` and `v` lines), and the result files of minisat and its kin (a verdict,
//! then literals). Either part may be missing, and there may be any number of models.

use std::collections::HashSet;

use super::claim::{Claim, Claims, Point, Variable, ones_in_a_solution};
use super::text::{Text, expected};
use crate::formats::ReadError;
use crate::model::Variables;

const SATISFIABLE: [&str; 3] = ["SAT", "SATISFIABLE", "OPTIMUM FOUND"];
/// The last is that of `picosat --all`.
const UNSATISFIABLE: [&str; 3] = ["UNSAT", "UNSATISFIABLE", "SOLUTIONS 0"];
const UNDECIDED: [&str; 3] = ["INDET", "INDETERMINATE", "UNKNOWN"];

pub(super) fn parse(text: Text<'_>, variables: &Variables) -> Claims {
    let mut models = Models::new(variables);
    let is_result_file = is_result_file(text.clone());
    for (number, line) in text.clone() {
        if verdict(line).is_some() || line.starts_with("c Answer") {
            models.close()?;
        } else if let Some(literals) = marked_literals(line) {
            models.read(number, literals)?;
        } else if is_result_file && !is_comment(line) {
            models.read(number, line)?;
        }
    }
    models.close()?;

    let mut verdicts = text.clone().filter_map(|(number, line)| Some((number, verdict(line)?)));
    if !models.whole.is_empty() {
        let last = verdicts.last().map_or("SATISFIABLE", |(_, verdict)| verdict);
        // An `o` line gives the cost of a model, and the search goes on for a cheaper one.
        let has_costs = text.clone().any(|(_, line)| line.starts_with("o "));
        return Ok(models
            .whole
            .into_iter()
            .map(|model| Claim::of(model, !has_costs, last))
            .collect());
    }
    let Some((_, first)) = verdicts.next() else { return Ok(Vec::new()) };
    if let Some((number, other)) = verdicts.find(|&(_, other)| !agree(first, other)) {
        return Err(expected(number, "one verdict", other));
    }
    Ok(vec![without_model(first, variables)?])
}

fn without_model(verdict: &str, variables: &Variables) -> Result<Claim, ReadError> {
    if UNSATISFIABLE.contains(&verdict) {
        Ok(Claim::Infeasible)
    } else if !SATISFIABLE.contains(&verdict) {
        Ok(Claim::Undecided(verdict.into()))
    } else if variables.count() == 0 {
        Ok(Claim::Solution(Point::new()))
    } else {
        Err(ReadError::whole(
            "it says satisfiable but has no assignment; minisat writes one only to its result file",
        ))
    }
}

fn verdict(line: &str) -> Option<&str> {
    let is_bare = [SATISFIABLE, UNSATISFIABLE, UNDECIDED].as_flattened().contains(&line);
    match line {
        // CaDiCaL gives up in a comment.
        "c UNKNOWN" => Some("UNKNOWN"),
        _ if is_bare => Some(line),
        _ => line.strip_prefix("s ").map(str::trim),
    }
}

fn agree(one: &str, other: &str) -> bool {
    let meaning = |verdict| (SATISFIABLE.contains(verdict), UNSATISFIABLE.contains(verdict));
    meaning(&one) == meaning(&other)
}

fn marked_literals(line: &str) -> Option<&str> {
    // minisat+ lists all its models in comments.
    let in_comment = || Some(line.strip_prefix("c MODEL#")?.split_once(':')?.1);
    let after_mark = line.strip_prefix('v');
    after_mark.filter(|rest| rest.is_empty() || rest.starts_with([' ', '\t'])).or_else(in_comment)
}

fn is_comment(line: &str) -> bool {
    line == "c" || line.starts_with("c ")
}

/// Whether literals stand on lines without a mark.
fn is_result_file(text: Text<'_>) -> bool {
    let mut lines = text.map(|(_, line)| line).filter(|line| !is_comment(line)).peekable();
    let is_literals = |line: &str| line.split_whitespace().all(|word| word.parse::<i64>().is_ok());
    let has_literals = |line: &str| line.contains('-') || line.ends_with(" 0");
    lines.peek() == Some(&"SAT")
        || lines.clone().any(has_literals)
            && lines.all(|line| is_literals(line) || verdict(line).is_some())
}

struct Models<'a> {
    variables: &'a Variables,
    whole: Vec<Point>,
    /// The true variables of the model that is being read, and all that it has named.
    current: Point,
    named: HashSet<usize>,
    /// A pseudo-Boolean solver writes `x7`, and no 0 at the end.
    is_pseudo_boolean: bool,
}

impl<'a> Models<'a> {
    fn new(variables: &'a Variables) -> Models<'a> {
        let (whole, current, named) = Default::default();
        Models { variables, whole, current, named, is_pseudo_boolean: false }
    }

    fn read(&mut self, line: u64, literals: &str) -> Result<(), ReadError> {
        for (place, word) in literals.split_whitespace().enumerate() {
            let positive = word.strip_prefix(['-', '~']).unwrap_or(word);
            let digits = positive.strip_prefix('x').unwrap_or(positive);
            let number = digits.parse().map_err(|_| expected(line, "a literal", word))?;
            if number == 0 {
                self.keep_current();
                continue;
            }
            // Where no 0 ends a model, the next one shows by starting over.
            if place == 0 && self.named.contains(&number) {
                self.close()?;
            }
            self.is_pseudo_boolean = digits != positive;
            self.named.insert(number);
            self.current.extend((positive == word).then_some((Variable::Numbered(number), 1.0)));
        }
        Ok(())
    }

    /// Ends a model that has no 0, if it is long enough to be whole.
    fn close(&mut self) -> Result<(), ReadError> {
        if self.named.is_empty() {
            return Ok(());
        }
        let is_whole = self.is_pseudo_boolean
            || self.named.len() >= self.variables.count()
            || ones_in_a_solution(self.variables) == Some(self.current.len());
        if !is_whole {
            return Err(ReadError::whole("the assignment is cut short: it does not end in 0"));
        }
        self.keep_current();
        Ok(())
    }

    fn keep_current(&mut self) {
        // A 0 by itself is a model only of a formula without variables.
        if !self.named.is_empty() || self.variables.count() == 0 {
            self.whole.push(std::mem::take(&mut self.current));
            self.named.clear();
        }
    }
}
