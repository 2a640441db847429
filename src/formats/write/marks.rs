//! The shapes that show a puzzle's rules, as SVG.

use std::io::{self, Write};

use crate::rules::Mark;

/// `cell` is the side of a cell in the picture.
pub(super) fn write(marks: &[Mark], cell: f64, out: &mut dyn Write) -> io::Result<()> {
    let scaled = |(x, y): (f64, f64)| (x * cell, y * cell);
    let mut ground = None;
    for mark in marks {
        match *mark {
            Mark::Stroke { ref points, colour, width, is_dashed } => {
                let points: Vec<String> = points
                    .iter()
                    .map(|&point| scaled(point))
                    .map(|(x, y)| format!("{x:.1} {y:.1}"))
                    .collect();
                let dashes = if is_dashed {
                    format!(r#" stroke-dasharray="{:.1}""#, 0.06 * cell)
                } else {
                    String::new()
                };
                writeln!(
                    out,
                    r#"<path d="M{}" fill="none" stroke="{colour}" stroke-width="{:.2}" stroke-linecap="round" stroke-linejoin="round"{dashes}/>"#,
                    points.join("L"),
                    width * cell
                )?;
            }
            Mark::Disc { centre, radius, fill, is_outlined } => {
                let ((x, y), outline) =
                    (scaled(centre), if is_outlined { 0.02 * cell } else { 0.0 });
                writeln!(
                    out,
                    r#"<circle cx="{x:.1}" cy="{y:.1}" r="{:.1}" fill="{fill}" stroke="black" stroke-width="{outline:.2}"/>"#,
                    radius * cell
                )?;
                ground = Some((centre, fill));
            }
            Mark::Square { centre, side, fill } => {
                rectangle(scaled(centre), (side * cell, side * cell), fill, out)?
            }
            Mark::Label { centre, size, ref text } => {
                let (size, (x, y)) = (size * cell, scaled(centre));
                // The number of a dot stands on that dot.
                let dot = ground.filter(|&(spot, _)| spot == centre).map(|(_, fill)| fill);
                if dot.is_none() {
                    rectangle(
                        (x, y),
                        (size * 0.64 * text.chars().count() as f64, size * 0.95),
                        "white",
                        out,
                    )?;
                }
                let colour = if dot == Some("black") { "white" } else { "black" };
                writeln!(
                    out,
                    r#"<text x="{x:.1}" y="{:.1}" font-size="{size:.1}" fill="{colour}">{text}</text>"#,
                    y + 0.36 * size
                )?;
            }
        }
    }
    Ok(())
}

fn rectangle(
    (x, y): (f64, f64),
    (width, height): (f64, f64),
    fill: &str,
    out: &mut dyn Write,
) -> io::Result<()> {
    let (left, top) = (x - width / 2.0, y - height / 2.0);
    writeln!(
        out,
        r#"<rect x="{left:.1}" y="{top:.1}" width="{width:.1}" height="{height:.1}" fill="{fill}"/>"#
    )
}
