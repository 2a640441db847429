//! Rows of text in columns, without lines.

use comfy_table::{CellAlignment, ColumnConstraint, Table, Width, presets};

#[derive(Clone, Copy)]
pub struct Column {
    /// The spaces before it.
    gap: u16,
    least_width: u16,
    alignment: CellAlignment,
}

impl Column {
    pub const fn left(gap: u16, least_width: u16) -> Column {
        Column { gap, least_width, alignment: CellAlignment::Left }
    }

    pub const fn right(gap: u16, least_width: u16) -> Column {
        Column { gap, least_width, alignment: CellAlignment::Right }
    }
}

/// A line for each row, without spaces at its end.
pub fn lines<Row: IntoIterator<Item = String>>(
    columns: impl IntoIterator<Item = Column>,
    rows: impl IntoIterator<Item = Row>,
) -> Vec<String> {
    let mut table = Table::new();
    table.load_style(presets::NOTHING).add_rows(rows.into_iter().map(Vec::from_iter));
    for (column, layout) in table.column_iter_mut().zip(columns) {
        column.set_padding((layout.gap, 0)).set_cell_alignment(layout.alignment);
        column.set_constraint(ColumnConstraint::LowerBoundary(Width::Fixed(
            layout.gap + layout.least_width,
        )));
    }
    table.lines().map(|line| line.trim_end().into()).collect()
}

/// Those lines as one text.
pub fn text<Row: IntoIterator<Item = String>>(
    columns: impl IntoIterator<Item = Column>,
    rows: impl IntoIterator<Item = Row>,
) -> String {
    lines(columns, rows).into_iter().map(|line| line + "\n").collect()
}
