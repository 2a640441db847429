//! MiniZinc: the problem's own domains and constraints.

use std::io::{self, Write};

use super::{Context, ExportFormat, Out, Writer};
use crate::grid::DigitSet;
use crate::model::spelling::{Atom, Spelling};
use crate::problem::{Form, Piece, Problem, Structure, Variable};

pub(super) const FORMAT: ExportFormat = ExportFormat {
    name: "mzn",
    summary: "MiniZinc, for constraint solvers",
    default_recipe: "backtrack",
    comment: "%",
    writer: Writer::Problem(write),
};

/// As in every model, a variable is the number of a digit, from 1.
fn write(problem: &Problem, context: &Context<'_>, out: &mut Out<'_>) -> io::Result<()> {
    let (shape, structure) = (problem.shape(), problem.structure());
    context.write_header(&[], out)?;
    writeln!(out, "include \"all_different.mzn\";\n")?;
    writeln!(out, "int: n = {};", shape.digit_count())?;
    let [rows, columns] = [shape.rows(), shape.columns()]
        .map(|count| if count == shape.digit_count() { "n".into() } else { count.to_string() });
    writeln!(out, "array[1..{rows}, 1..{columns}] of var 1..n: x;")?;
    for (place, digits) in structure.ranges.helper_digits().enumerate() {
        writeln!(out, "var {digits:?}: {};", Variable::Helper(place))?;
    }
    for hole in shape.places().filter(|&place| !shape.contains(place)) {
        writeln!(out, "constraint x[{},{}] = 1; % a hole", hole.row() + 1, hole.column() + 1)?;
    }
    writeln!(out)?;
    for (cell, domain) in problem.domains().into_iter().enumerate() {
        if let Some(digit) = domain.single() {
            writeln!(out, "constraint {} = {digit};", name(structure, cell))?;
        } else if domain != DigitSet::all(shape) {
            writeln!(out, "constraint {} in {domain:?};", name(structure, cell))?;
        }
    }
    write_constraints(structure, out)?;
    writeln!(out, "\nsolve satisfy;\n")?;
    if shape.is_overlapping() {
        let cells = Vec::from_iter((0..shape.cell_count()).map(|cell| name(structure, cell)));
        return writeln!(
            out,
            r#"output [show(cell) ++ " " | cell in [{}]] ++ ["\n"];"#,
            cells.join(", ")
        );
    }
    let cells = if rows == columns {
        format!("r, c in 1..{rows}")
    } else {
        format!("r in 1..{rows}, c in 1..{columns}")
    };
    writeln!(
        out,
        r#"output [show(x[r, c]) ++ if c = {columns} then "\n" else " " endif | {cells}];"#
    )
}

fn write_constraints(structure: &Structure, out: &mut Out<'_>) -> io::Result<()> {
    let names =
        |variables: &[usize]| Vec::from_iter(variables.iter().map(|&index| name(structure, index)));
    for (cells, constraint) in structure.units.iter().zip(&structure.constraints) {
        if !cells.is_empty() {
            writeln!(
                out,
                "constraint all_different([{}]); % {constraint}",
                names(cells).join(", ")
            )?;
        }
    }
    for (place, relation) in structure.relations.iter().enumerate() {
        let names = names(&relation.variables);
        let condition = match &relation.form {
            Form::Piece(piece) => {
                let digits = Vec::from_iter(
                    relation.variables.iter().map(|&own| structure.ranges.digits(own)),
                );
                spelled(piece, &names, &digits)
            }
            Form::Sum(sum) => {
                let terms =
                    sum.factors.iter().zip(names).map(|(factor, name)| format!("{factor}*{name}"));
                format!("{} = {}", Vec::from_iter(terms).join(" + "), sum.total)
            }
            Form::Pairs([partners, _]) => format!("{} in {partners:?}[{}]", names[1], names[0]),
        };
        writeln!(out, "constraint {condition}; % {}", structure.constraint_of(place))?;
    }
    Ok(())
}

/// A conjunction of clauses, whose new truths are local to it.
fn spelled(piece: &Piece, names: &[String], digits: &[DigitSet]) -> String {
    let (mut clauses, mut truths) = (Vec::new(), 0);
    Spelling::default().spell(piece, digits, &mut |atoms| {
        let atoms = atoms.iter().map(|&atom| match atom {
            Atom::Within(place, wanted) => format!("{} in {wanted:?}", names[place]),
            Atom::Truth(number, value) => {
                truths = truths.max(number + 1);
                format!("{}t[{}]", if value { "" } else { "not " }, number + 1)
            }
        });
        clauses.push(format!("exists([{}])", Vec::from_iter(atoms).join(", ")));
    });
    let all = format!("forall([{}])", clauses.join(",\n  "));
    if truths == 0 { all } else { format!("let {{ array[1..{truths}] of var bool: t }} in {all}") }
}

fn name(structure: &Structure, index: usize) -> String {
    match structure.ranges.variable(index) {
        Variable::Cell(cell) => format!("x[{},{}]", cell.row() + 1, cell.column() + 1),
        helper @ Variable::Helper(_) => helper.to_string(),
    }
}
