//! Graphviz. Each vertex is pinned where its cell is on the board.
//!
//! A straight edge would run through the cells between its ends, and hide the shorter edges among
//! them. So an edge that skips cells is an arch, and the more it skips the higher it is.

use std::io::{self, Write};

use super::{Context, ExportFormat, Out, Writer};
use crate::grid::{Cell, DigitSet};
use crate::model::Graph;

pub(super) const FORMAT: ExportFormat = ExportFormat {
    name: "dot",
    summary: "Graphviz, to draw the graph",
    default_recipe: "color",
    comment: "//",
    writer: Writer::Graph(write),
};

/// Lengths are in points.
const RADIUS: f64 = 18.0;
/// No edge comes nearer than this to the centre of a vertex that it passes.
const CLEARANCE: f64 = RADIUS + 8.0;
/// What an arch gains in height for each further cell that it skips.
const RISE: f64 = 8.0;
const LEAST_SPACING: f64 = 110.0;

fn write(graph: &Graph, context: &Context<'_>, out: &mut Out<'_>) -> io::Result<()> {
    let shape = graph.shape();
    let edges = || graph.edges().map(|(from, to)| Edge::new(shape.cell(from), shape.cell(to)));
    let spacing = edges().map(|edge| edge.spacing()).fold(LEAST_SPACING, f64::max).ceil();
    let position = |cell: Cell| {
        [cell.column(), shape.rows() - 1 - cell.row()].map(|place| place as f64 * spacing)
    };
    context.write_header(&[], out)?;
    writeln!(out, "graph sudoku {{")?;
    // This layout takes vertices and edges as they are given.
    writeln!(out, "  layout=nop2; outputorder=edgesfirst;")?;
    writeln!(
        out,
        "  node [shape=circle, style=filled, fillcolor=white, fixedsize=true, label=\"\"];"
    )?;
    writeln!(out, "  edge [color=gray40];")?;
    for (vertex, cell) in shape.cells().enumerate() {
        let [x, y] = position(cell);
        write!(out, "  {cell} [pos=\"{x},{y}!\"")?;
        if let Some(digit) = graph.precolour(vertex) {
            let hue = digit.index() as f64 / shape.digit_count() as f64;
            write!(out, ", label=\"{digit}\", fillcolor=\"{hue:.3} 0.45 1\"")?;
        } else if graph.colours(vertex) != DigitSet::all(shape) {
            write!(out, ", xlabel=\"{:?}\"", graph.colours(vertex))?;
        }
        writeln!(out, "];")?;
    }
    for edge in edges() {
        let curve = edge.curve(position(edge.from), position(edge.to));
        let points = curve.map(|[x, y]| format!("{},{}", x.round() as i64, y.round() as i64));
        writeln!(out, "  {} -- {} [pos=\"{}\"];", edge.from, edge.to, points.join(" "))?;
    }
    writeln!(out, "}}")
}

struct Edge {
    from: Cell,
    to: Cell,
    /// The cells on the straight line between them.
    skipped: usize,
    /// The distance from one cell on that line to the next, in cells.
    stride: f64,
}

impl Edge {
    fn new(from: Cell, to: Cell) -> Edge {
        let (down, across) = (from.row().abs_diff(to.row()), from.column().abs_diff(to.column()));
        let divides_both = |steps: &usize| down % steps == 0 && across % steps == 0;
        let steps = (1..=down.max(across)).rfind(divides_both).unwrap_or(1);
        let length = ((down * down + across * across) as f64).sqrt();
        Edge { from, to, skipped: steps - 1, stride: length / steps as f64 }
    }

    fn height(&self) -> f64 {
        if self.skipped == 0 { 0.0 } else { CLEARANCE + RISE * self.skipped as f64 }
    }

    /// The spacing of the board that leaves it room. The next parallel line through any cells is
    /// that spacing over the stride away, and may have arches that face this one.
    fn spacing(&self) -> f64 {
        self.stride * (2.0 * self.height() + RISE).max(CLEARANCE)
    }

    /// The control points of its cubic curve. Arches take the two sides of their line in turn.
    fn curve(&self, start: [f64; 2], end: [f64; 2]) -> [[f64; 2]; 4] {
        let [across, up] = [end[0] - start[0], end[1] - start[1]];
        let side = if self.skipped % 2 == 1 { 1.0 } else { -1.0 };
        // Such a curve rises three quarters of the way to its inner control points.
        let lift = side * self.height() / 0.75 / (across * across + up * up).sqrt();
        // It is steep at its ends, to clear the first cell that it skips.
        let inset = 1.0 / (3.0 * (self.skipped + 1) as f64);
        let inner = |share: f64| {
            [start[0] + across * share - up * lift, start[1] + up * share + across * lift]
        };
        [start, inner(inset), inner(1.0 - inset), end]
    }
}
