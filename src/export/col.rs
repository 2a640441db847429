//! The DIMACS graph format.
//!
//! It has no precolouring, so it also gets the graph's `digit_edges`.

use std::io::{self, Write};

use super::{Context, ExportFormat, Out, Writer};
use crate::model::Graph;

pub(super) const FORMAT: ExportFormat = ExportFormat {
    name: "col",
    summary: "DIMACS graph, for colouring solvers",
    default_recipe: "color",
    comment: "c",
    writer: Writer::Graph(write),
};

fn write(graph: &Graph, context: &Context<'_>, out: &mut Out<'_>) -> io::Result<()> {
    let shape = graph.shape();
    let (colours, cells) = (shape.digit_count(), shape.cell_count());
    let added = graph.digit_edges();
    let vertices = if added.clone().next().is_some() { cells + colours } else { cells };

    let note =
        format!("Use {colours} colours. Vertices 1 to {cells} are the cells in reading order.");
    context.write_header(&[&note], out)?;
    if vertices > cells {
        writeln!(out, "c A cell holds digit d when it has the colour of vertex {cells} + d.")?;
    }
    writeln!(
        out,
        "p edge {vertices} {}",
        graph.size().constraints as usize + added.clone().count()
    )?;
    graph.edges().chain(added).try_for_each(|(from, to)| writeln!(out, "e {} {}", from + 1, to + 1))
}
