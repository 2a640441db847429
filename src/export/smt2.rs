//! SMT-LIB: the problem's own domains and constraints, over bit vectors.
//!
//! z3 turns bit vectors into clauses, and solves those several times as fast as it does integers.

use std::cmp::Ordering;
use std::io::{self, Write};

use super::{Context, ExportFormat, Out, Writer};
use crate::grid::{Digit, DigitSet};
use crate::model::spelling::{Atom, Spelling};
use crate::problem::{Form, Piece, Problem, Ranges, Sum};

pub(crate) const NAME: &str = "smt2";

pub(super) const FORMAT: ExportFormat = ExportFormat {
    name: NAME,
    summary: "SMT-LIB over bit vectors, for SMT solvers",
    default_recipe: "backtrack",
    comment: ";",
    writer: Writer::Problem(write),
};

/// Solvers print a vector of four bits as one hexadecimal digit, which a person can read.
const LEAST_WIDTH: u32 = 4;

fn write(problem: &Problem, context: &Context<'_>, out: &mut Out<'_>) -> io::Result<()> {
    let (shape, structure) = (problem.shape(), problem.structure());
    let terms = Terms::new(&structure.ranges);
    context.write_header(&["r1c2 is the number of the digit in row 1, column 2, from 1."], out)?;
    writeln!(out, "(set-option :produce-models true)\n(set-logic QF_BV)")?;
    let domains = problem.domains().into_iter().chain(structure.ranges.helper_digits());
    for (variable, domain) in domains.enumerate() {
        writeln!(out, "(declare-const {} (_ BitVec {}))", terms.names[variable], terms.width)?;
        writeln!(out, "(assert {})", terms.is_among(variable, domain))?;
    }
    for (cells, constraint) in structure.units.iter().zip(&structure.constraints) {
        if cells.len() > 1 {
            writeln!(out, "; {constraint}\n(assert (distinct {}))", terms.list(cells))?;
        }
        // These follow from the above, but a solver cannot see that without counting.
        for digit in shape.digits().filter(|_| problem.is_full(cells)) {
            let places = cells.iter().map(|&cell| terms.holds(cell, digit));
            writeln!(out, "(assert {})", apply("or", places, "false"))?;
        }
    }
    for (place, relation) in structure.relations.iter().enumerate() {
        writeln!(out, "; {}", structure.constraint_of(place))?;
        let variables = &relation.variables;
        match &relation.form {
            Form::Piece(piece) => {
                out.write_all(terms.spelled(piece, variables, place).as_bytes())?
            }
            Form::Sum(sum) => writeln!(out, "(assert {})", terms.equation(variables, sum))?,
            Form::Pairs([forwards, backwards]) => {
                terms.write_partners([variables[0], variables[1]], forwards, out)?;
                terms.write_partners([variables[1], variables[0]], backwards, out)?;
            }
        }
    }
    writeln!(out, "(check-sat)\n(get-value (")?;
    for row in terms.names[..shape.cell_count()].chunks(shape.columns()) {
        writeln!(out, "  {}", row.join(" "))?;
    }
    writeln!(out, "))")
}

/// Spells terms over the variables. As in every model, a variable is the number of a digit, from 1.
struct Terms<'a> {
    ranges: &'a Ranges,
    names: Vec<String>,
    /// The bits of each variable.
    width: u32,
}

impl<'a> Terms<'a> {
    fn new(ranges: &'a Ranges) -> Terms<'a> {
        let variables = 0..ranges.variable_count();
        let widths = variables.clone().map(|index| bits(ranges.digits(index).len() as u64));
        Terms {
            ranges,
            names: variables.map(|index| ranges.variable(index).to_string()).collect(),
            width: widths.fold(LEAST_WIDTH, u32::max),
        }
    }

    fn list(&self, variables: &[usize]) -> String {
        Vec::from_iter(variables.iter().map(|&variable| &*self.names[variable])).join(" ")
    }

    fn holds(&self, variable: usize, digit: Digit) -> String {
        format!("(= {} {})", self.names[variable], constant(digit.get().into(), self.width))
    }

    fn is_among(&self, variable: usize, digits: DigitSet) -> String {
        apply("or", digits.iter().map(|digit| self.holds(variable, digit)), "false")
    }

    fn write_partners(
        &self,
        [own, other]: [usize; 2],
        partners: &[DigitSet],
        out: &mut Out<'_>,
    ) -> io::Result<()> {
        for (digit, &allowed) in self.ranges.digits(own).iter().zip(partners) {
            if allowed != self.ranges.digits(other) {
                let (premise, conclusion) = (self.holds(own, digit), self.is_among(other, allowed));
                writeln!(out, "(assert (=> {premise} {conclusion}))")?;
            }
        }
        Ok(())
    }

    /// The new truths and the clauses of the relation at this place.
    fn spelled(&self, piece: &Piece, variables: &[usize], relation: usize) -> String {
        let digits = Vec::from_iter(variables.iter().map(|&own| self.ranges.digits(own)));
        let name = |number: usize| format!("t{}_{}", relation + 1, number + 1);
        let (mut clauses, mut truths) = (String::new(), 0);
        Spelling::default().spell(piece, &digits, &mut |atoms| {
            let atoms = atoms.iter().map(|&atom| match atom {
                Atom::Within(place, wanted) => self.is_among(variables[place], wanted),
                Atom::Truth(number, value) => {
                    truths = truths.max(number + 1);
                    if value { name(number) } else { format!("(not {})", name(number)) }
                }
            });
            clauses += &format!("(assert {})\n", apply("or", atoms, "false"));
        });
        (0..truths)
            .map(|number| format!("(declare-const {} Bool)\n", name(number)))
            .chain([clauses])
            .collect()
    }

    /// Whatever is negative changes sides, and the vectors are widened so that neither side wraps around.
    fn equation(&self, variables: &[usize], sum: &Sum) -> String {
        let factors = variables.iter().copied().map(Some).zip(sum.factors.iter().copied());
        let summands = factors.chain([(None, -sum.total)]);
        let sides = [Ordering::Greater, Ordering::Less].map(|sign| {
            let own = summands.clone().filter(|(_, factor)| factor.cmp(&0) == sign);
            Vec::from_iter(own.map(|(variable, factor)| (variable, factor.unsigned_abs())))
        });
        let most = |&(variable, factor): &(Option<usize>, u64)| {
            factor * variable.map_or(1, |variable| self.ranges.digits(variable).len() as u64)
        };
        let widths = sides.iter().map(|side| bits(side.iter().map(most).sum()));
        let width = widths.fold(self.width, u32::max);
        let summand = |(variable, factor): (Option<usize>, u64)| {
            let Some(variable) = variable else { return constant(factor, width) };
            let widened =
                format!("((_ zero_extend {}) {})", width - self.width, self.names[variable]);
            match factor {
                1 => widened,
                _ => format!("(bvmul {} {widened})", constant(factor, width)),
            }
        };
        let [left, right] =
            sides.map(|side| apply("bvadd", side.into_iter().map(summand), &constant(0, width)));
        format!("(= {left} {right})")
    }
}

fn bits(number: u64) -> u32 {
    u64::BITS - number.leading_zeros()
}

fn constant(number: u64, width: u32) -> String {
    format!("(_ bv{number} {width})")
}

/// The standard gives an operator two arguments or more.
fn apply(operator: &str, arguments: impl Iterator<Item = String>, neutral: &str) -> String {
    match &Vec::from_iter(arguments)[..] {
        [] => neutral.into(),
        [only] => only.clone(),
        several => format!("({operator} {})", several.join(" ")),
    }
}
