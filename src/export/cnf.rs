//! DIMACS CNF.

use std::io::{self, Write};

use super::{Context, ExportFormat, Out, Writer};
use crate::lists::Lists;
use crate::model::Cnf;

pub(super) const FORMAT: ExportFormat = ExportFormat {
    name: "cnf",
    summary: "DIMACS CNF, for SAT solvers",
    default_recipe: "sat-extended",
    comment: "c",
    writer: Writer::Cnf(write),
};

fn write(cnf: &Cnf, context: &Context<'_>, out: &mut Out<'_>) -> io::Result<()> {
    context.write_header(&[], out)?;
    write_body(cnf, out)
}

pub(crate) fn write_body(cnf: &Cnf, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "p cnf {} {}", cnf.size().variables, cnf.size().constraints)?;
    let (mut number, mut words) = (itoa::Buffer::new(), Lists::default());
    for (literals, is_at_most_one) in cnf.blocks() {
        if !is_at_most_one {
            for literal in literals {
                out.write_all(number.format(literal.to_dimacs()).as_bytes())?;
                out.write_all(b" ")?;
            }
            out.write_all(b"0\n")?;
            continue;
        }
        // Each literal is in many pairs, and is spelled once for all of them.
        words.clear();
        for &literal in literals {
            words.push(number.format((!literal).to_dimacs()).bytes().chain(*b" "));
        }
        for (place, first) in words.iter().enumerate() {
            for second in (place + 1..words.len()).map(|later| words.get(later)) {
                out.write_all(first)?;
                out.write_all(second)?;
                out.write_all(b"0\n")?;
            }
        }
    }
    Ok(())
}
