//! What every plot is drawn with.

use anyhow::Result;
use plotters::coord::Shift;
use plotters::prelude::*;

/// As many as have a colour of their own.
pub const MOST_CURVES: usize = 7;
/// Okabe and Ito's colours, which stay apart for colour-blind readers.
pub const COLOURS: [RGBColor; MOST_CURVES] = [
    RGBColor(0, 114, 178),
    RGBColor(213, 94, 0),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(230, 159, 0),
    RGBColor(86, 180, 233),
    RGBColor(0, 0, 0),
];
pub const FONT: (&str, u32) = ("sans-serif", 16);
/// For names. A file does not say which font will draw it, and only fixed widths can be foreseen.
pub const NAME_FONT: (&str, u32) = ("monospace", 16);
pub type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;

/// Named lines on plain axes that start at zero.
pub fn plot_lines(labels: [&str; 2], lines: &[(String, Vec<(f64, f64)>)]) -> Result<String> {
    let points = || lines.iter().flat_map(|(_, points)| points);
    let (right, top) =
        points().fold((1e-3, 1.0), |(x, y), (time, value)| (time.max(x), value.max(y)));
    let legend = Legend::new(lines.iter().map(|(name, _)| name.as_str()));
    legend.beside((720, 420), |area| {
        let mut chart = ChartBuilder::on(area);
        chart.margin(16).x_label_area_size(44).y_label_area_size(60);
        let mut chart = chart.build_cartesian_2d(0.0..right * 1.02, 0.0..top * 1.02)?;
        let mut mesh = chart.configure_mesh();
        mesh.x_desc(labels[0]).y_desc(labels[1]).label_style(FONT).axis_desc_style(FONT);
        mesh.max_light_lines(0).y_label_formatter(&whole).draw()?;
        for ((_, points), colour) in lines.iter().zip(COLOURS) {
            chart.draw_series(LineSeries::new(points.iter().copied(), colour))?;
        }
        Ok(())
    })
}

pub fn svg(size: (u32, u32), draw: impl FnOnce(&Area<'_>) -> Result<()>) -> Result<String> {
    let mut svg = String::new();
    let area = SVGBackend::with_string(&mut svg, size).into_drawing_area();
    area.fill(&WHITE)?;
    draw(&area)?;
    area.present()?;
    drop(area);
    Ok(svg)
}

pub fn whole(count: &f64) -> String {
    if count.fract() == 0.0 { count.to_string() } else { String::new() }
}

/// Draws the mark of the curve at this place. Past the last colour marks are hollow, and then square.
pub fn draw_mark(area: &Area<'_>, (x, y): (i32, i32), place: usize) -> Result<()> {
    let (colour, round) = (COLOURS[place % MOST_CURVES], place / MOST_CURVES);
    let style = if round.is_multiple_of(2) { colour.filled() } else { colour.into() };
    match round % 4 {
        0 | 1 => area.draw(&Circle::new((x, y), 4, style))?,
        _ => area.draw(&Rectangle::new([(x - 4, y - 4), (x + 4, y + 4)], style))?,
    }
    Ok(())
}

/// The names of some curves. It stands beside them, where it hides none, and the picture grows to hold it.
pub struct Legend {
    /// Each name in lines.
    names: Vec<Vec<String>>,
}

impl Legend {
    const LONGEST_LINE: usize = 40;
    /// In pixels, as are the rest.
    const COLUMN_WIDTH: usize = 8;
    const LINE_HEIGHT: usize = 20;
    const MARGIN: usize = 24;

    pub fn new<'a>(names: impl Iterator<Item = &'a str>) -> Legend {
        Legend { names: names.map(Legend::wrapped).collect() }
    }

    /// The picture of a plot of this size, with the legend to its right.
    pub fn beside(
        &self,
        (width, height): (u32, u32),
        draw: impl FnOnce(&Area<'_>) -> Result<()>,
    ) -> Result<String> {
        let lines = || self.names.iter().flatten();
        let longest = lines().map(|line| columns(line)).max().unwrap_or(0);
        let own_width = longest * Legend::COLUMN_WIDTH + 2 * Legend::MARGIN;
        let own_height = lines().count() * Legend::LINE_HEIGHT + 2 * Legend::MARGIN;
        svg((width + own_width as u32, height.max(own_height as u32)), |area| {
            let (left, right) = area.split_horizontally(width);
            draw(&left.split_vertically(height).0)?;
            self.draw(&right)
        })
    }

    fn draw(&self, area: &Area<'_>) -> Result<()> {
        let (left, mut top) = (Legend::MARGIN as i32, Legend::MARGIN as i32);
        for (place, lines) in self.names.iter().enumerate() {
            draw_mark(area, (left / 2, top + 5), place)?;
            for line in lines {
                area.draw(&Text::new(line.as_str(), (left, top), NAME_FONT))?;
                top += Legend::LINE_HEIGHT as i32;
            }
        }
        Ok(())
    }

    /// A long name is broken before a key that it sets, where it can be.
    fn wrapped(name: &str) -> Vec<String> {
        let (mut lines, mut line) = (Vec::new(), String::new());
        for symbol in name.chars() {
            line.push(symbol);
            if columns(&line) > Legend::LONGEST_LINE {
                let cut = line.rfind(':').filter(|&cut| cut > 0);
                let rest = line.split_off(cut.unwrap_or(line.len() - symbol.len_utf8()));
                lines.push(std::mem::replace(&mut line, rest));
            }
        }
        lines.push(line);
        lines
    }
}

/// At most this many columns: outside ASCII, a symbol may take two.
fn columns(text: &str) -> usize {
    text.chars().map(|symbol| if symbol.is_ascii() { 1 } else { 2 }).sum()
}

/// The middle goes, since models of one family differ at their ends.
pub fn shortened(name: &str, most: usize) -> String {
    let most = if name.is_ascii() { most } else { most / 2 };
    let symbols: Vec<char> = name.chars().collect();
    match symbols.len() > most {
        true => symbols[..most / 3]
            .iter()
            .chain(&['…'])
            .chain(&symbols[symbols.len() - most * 2 / 3..])
            .collect(),
        false => name.into(),
    }
}
