//! The text that Knuth's DLX programs read. They allow a name eight characters.

use std::io::{self, Write};

use super::{Context, ExportFormat, Out, Writer};
use crate::model::{ExactCover, ItemKind};
use crate::problem::Constraint;

pub(super) const FORMAT: ExportFormat = ExportFormat {
    name: "dlx",
    summary: "Knuth's DLX text, for exact-cover solvers",
    default_recipe: "dlx",
    comment: "|",
    writer: Writer::ExactCover(write),
};

fn write(cover: &ExactCover, context: &Context<'_>, out: &mut Out<'_>) -> io::Result<()> {
    context
        .write_header(&["Item r1c2: that cell holds a digit. Item u7d3: unit 7 holds a 3."], out)?;
    let mut first = 1;
    let problem = context.puzzle.problem();
    let (units, others) = problem.constraints().split_at(problem.structure().units.len());
    if !others.is_empty() {
        writeln!(
            out,
            "| Items a1, a2 and so on, and options without a cell, make sums and pairs hold."
        )?;
    }
    if problem.structure().has_free_auxiliaries() {
        writeln!(out, "| Covers with the same options for the cells are one solution.")?;
    }
    for run in units.chunk_by(Constraint::is_akin) {
        writeln!(
            out,
            "| Units {first} to {} come from the {} rule.",
            first + run.len() - 1,
            run[0].rule
        )?;
        first += run.len();
    }
    let names: Vec<String> =
        (0..cover.matrix().items().len()).map(|item| cover.item_name(item)).collect();
    if names.iter().any(|name| name.starts_with('X')) {
        writeln!(
            out,
            "| An item whose name would be too long is X and its number in hexadecimal."
        )?;
    }

    let items = cover.matrix().items().enumerate();
    let of_kind =
        |wanted| items.clone().filter(move |(_, (kind, _))| *kind == wanted).map(|(item, _)| item);
    write_items(&names, of_kind(ItemKind::Primary), out)?;
    if of_kind(ItemKind::Secondary).next().is_some() {
        write!(out, " | ")?;
        write_items(&names, of_kind(ItemKind::Secondary), out)?;
    }
    writeln!(out)?;

    for (_, items) in cover.open_options() {
        write_items(&names, items.into_iter(), out)?;
        writeln!(out)?;
    }
    Ok(())
}

fn write_items(
    names: &[String],
    items: impl Iterator<Item = usize>,
    out: &mut Out<'_>,
) -> io::Result<()> {
    for (place, item) in items.enumerate() {
        write!(out, "{}{}", if place == 0 { "" } else { " " }, names[item])?;
    }
    Ok(())
}
