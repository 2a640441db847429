//! DIMACS CNF.

use std::sync::Arc;

use super::{ModelFormat, expected, lines};
use crate::formats::ReadError;
use crate::import::parsed::{Body, Parsed, Variable};
use crate::lists::Lists;
use crate::model::{Literal, ModelKind, Place};

pub(super) const FORMAT: ModelFormat = ModelFormat {
    name: "cnf",
    comment: 'c',
    starts: |line| {
        line.split_whitespace().take(2).eq(["p", "cnf"])
            || line.split_whitespace().all(|word| word.parse::<i64>().is_ok())
    },
    parse,
};

const MOST_VARIABLES: usize = 4_000_000;
const PROBLEM_LINE: &str = "\"p cnf\" and the numbers of variables and clauses";

/// What the `p` line says.
struct Declared {
    line: u64,
    variables: usize,
    clauses: usize,
}

fn parse(text: &str) -> Result<Parsed, ReadError> {
    let (mut declared, mut heading) = (None::<Declared>, None::<Arc<str>>);
    let (mut clauses, mut places, mut open) = (Lists::default(), Vec::new(), Vec::new());
    // People add to an export without counting again.
    let (mut start, may_grow) = (0, FORMAT.has_export_header(text));
    // The files of SATLIB end at a `%`.
    for (number, line) in lines(text).take_while(|&(_, line)| line != "%") {
        if let Some(comment) = line.strip_prefix('c') {
            heading =
                Some(comment.trim()).filter(|words| !words.is_empty()).map(Arc::from).or(heading);
            continue;
        }
        let Some(Declared { variables, .. }) = &mut declared else {
            (declared, heading) = (Some(declaration(number, line)?), None);
            continue;
        };
        for word in line.split_whitespace().take_while(|&word| word != "c") {
            let value: i64 = word.parse().map_err(|_| expected(number, "a literal", word))?;
            if open.is_empty() {
                start = number;
            }
            match value.unsigned_abs() as usize {
                0 => {
                    clauses.push(open.drain(..));
                    places.push(Place { line: start, name: heading.clone() });
                }
                variable if variable <= *variables || may_grow && variable <= MOST_VARIABLES => {
                    *variables = variable.max(*variables);
                    open.push(Literal::new(variable - 1, value > 0))
                }
                variable => {
                    let cause = format!(
                        "variable {variable} is past the {variables} that the p line declares"
                    );
                    return Err(ReadError::on_line(number, cause));
                }
            }
        }
    }
    let declared = declared.ok_or_else(|| expected(1, PROBLEM_LINE, "%"))?;
    if !open.is_empty() {
        return Err(ReadError::on_line(start, "this clause does not end in 0"));
    }
    let miscount = format!(
        "the p line declares {} clauses, but the file has {}",
        declared.clauses,
        clauses.len()
    );
    if clauses.len() < declared.clauses {
        return Err(ReadError::on_line(
            declared.line,
            miscount + "; is it cut short, or is a 0 missing?",
        ));
    }
    let warning = (clauses.len() > declared.clauses).then(|| miscount + "; all of them are read");
    Ok(Parsed { warning, ..with_used_variables(&clauses, places, &declared) })
}

/// Clauses that a program holds. Each counts as a line.
pub(in crate::import) fn of_lists(
    lists: &[Vec<i64>],
    least_variables: usize,
) -> Result<Parsed, ReadError> {
    let mut declared = Declared { line: 1, variables: least_variables, clauses: lists.len() };
    let (mut clauses, mut places) = (Lists::default(), Vec::new());
    for (line, list) in (1..).zip(lists) {
        let variables = list.iter().map(|literal| literal.unsigned_abs() as usize);
        if variables.clone().any(|variable| variable == 0) {
            return Err(ReadError::on_line(line, "0 is no literal, since variables count from 1"));
        }
        declared.variables = variables.clone().fold(declared.variables, usize::max);
        if declared.variables > MOST_VARIABLES {
            let cause =
                format!("variable {} is past the limit of {MOST_VARIABLES}", declared.variables);
            return Err(ReadError::on_line(line, cause));
        }
        clauses.push(variables.zip(list).map(|(number, &own)| Literal::new(number - 1, own > 0)));
        places.push(Place { line, name: None });
    }
    Ok(with_used_variables(&clauses, places, &declared))
}

fn declaration(line: u64, text: &str) -> Result<Declared, ReadError> {
    let numbers = match Vec::from_iter(text.split_whitespace().take(5))[..] {
        ["p", "cnf", variables, clauses] => variables.parse().ok().zip(clauses.parse().ok()),
        _ => None,
    };
    let (variables, clauses) = numbers.ok_or_else(|| expected(line, PROBLEM_LINE, text))?;
    if variables > MOST_VARIABLES {
        return Err(ReadError::on_line(
            line,
            format!("{variables} variables are past the limit of {MOST_VARIABLES}"),
        ));
    }
    Ok(Declared { line, variables, clauses })
}

/// Keeps the variables that some clause has, and the last, which tells how many there may be.
fn with_used_variables(
    clauses: &Lists<Literal>,
    places: Vec<Place>,
    declared: &Declared,
) -> Parsed {
    let mut is_used = vec![false; declared.variables];
    clauses.iter().flatten().for_each(|literal| is_used[literal.variable()] = true);
    let (mut variables, mut renumbered) = (Vec::new(), Vec::with_capacity(declared.variables));
    for (number, is_used) in (1..).zip(is_used) {
        renumbered.push(variables.len());
        if is_used || number == declared.variables {
            variables.push(Variable::binary(number.to_string(), declared.line));
        }
    }
    let mut dense = Lists::default();
    for clause in clauses.iter() {
        dense.push(
            clause
                .iter()
                .map(|literal| Literal::new(renumbered[literal.variable()], literal.is_positive())),
        );
    }
    Parsed {
        kind: ModelKind::Cnf,
        is_numbered: true,
        variables,
        body: Body::Clauses(dense),
        places,
        warning: None,
    }
}
