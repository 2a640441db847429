//! The cactus, scatter and share-of-givens plots, as SVG.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::ops::Range;

use anyhow::Result;
use plotters::prelude::*;

use super::tables::in_units;
use super::{Model, Summary, penalised, quantile};
use crate::cli::chart::{Area, COLOURS, FONT, Legend, NAME_FONT, draw_mark, shortened, svg, whole};

/// A heading and how to read the plots under it.
type Section = (&'static str, &'static str);

const CACTUS: Section = (
    "Cactus plot",
    "How many runs each model solves within a time. Lower and further right is better.",
);
const SCATTER: Section = (
    "Model against model",
    "A point for each puzzle and seed. Above the line, the model along the bottom is faster. An orange cross was left unsolved by one model or both, and an unsolved run stands at twice its timeout.",
);
const GIVENS: Section = (
    "Time against the share of givens",
    "The median for each share, to the nearest 5%. An unsolved run counts at twice its timeout.",
);

/// With more models than this, each is set against the best alone.
const MOST_PAIRED: usize = 4;
/// More points than this on a curve would not show.
const MOST_POINTS: usize = 400;

pub struct Plot {
    pub section: Section,
    /// For its file.
    pub name: String,
    pub svg: String,
}

type Curve = Vec<(f64, f64)>;

pub fn plots(summary: &Summary<'_>) -> Result<Vec<Plot>> {
    let models = &summary.models;
    let curves: Vec<Curve> = models.iter().map(cactus).collect();
    let most = models.iter().map(|model| model.runs.len()).max().unwrap_or(1) as f64;
    let draw = |area: &Area<'_>| draw_curves(area, "runs solved", 0.0..most * 1.02, &curves);
    let legend = Legend::new(models.iter().map(|model| &*model.label));
    let mut plots = vec![Plot {
        section: CACTUS,
        name: "cactus".into(),
        svg: legend.beside((640, 480), draw)?,
    }];

    let firsts = if models.len() <= MOST_PAIRED { models.len() } else { 1 };
    for (first, second) in
        (0..firsts).flat_map(|first| (first + 1..models.len()).map(move |other| (first, other)))
    {
        let draw = |area: &Area<'_>| draw_scatter(area, &models[first], &models[second]);
        let name = format!("scatter-{}-{}", first + 1, second + 1);
        plots.push(Plot { section: SCATTER, name, svg: svg((480, 460), draw)? });
    }

    let sides: BTreeSet<usize> =
        models.iter().flat_map(|model| &model.runs).map(|run| run.side).collect();
    for side in sides {
        let curves: Vec<Curve> = models.iter().map(|model| by_givens(model, side)).collect();
        let label = format!("givens on the {side}x{side} board (%)");
        let draw = |area: &Area<'_>| draw_curves(area, &label, 0.0..100.0, &curves);
        let name = format!("givens-{side}");
        plots.push(Plot { section: GIVENS, name, svg: legend.beside((640, 420), draw)? });
    }
    Ok(plots)
}

fn cactus(model: &Model<'_>) -> Vec<(f64, f64)> {
    let solved = model.runs.iter().filter(|run| run.time().is_some());
    let mut times: Vec<f64> = solved.map(|run| penalised(run)).collect();
    times.sort_by(f64::total_cmp);
    // Counted from the slowest, which must not be the one left out.
    let points = times.iter().enumerate().rev().step_by(times.len() / MOST_POINTS + 1);
    points.map(|(faster, &time)| (faster as f64 + 1.0, time)).collect()
}

fn by_givens(model: &Model<'_>, side: usize) -> Vec<(f64, f64)> {
    let mut shares: BTreeMap<u32, Vec<f64>> = BTreeMap::new();
    for run in model.runs.iter().filter(|run| run.side == side) {
        let twentieths = (run.givens as f64 / (side * side) as f64 * 20.0).round() as u32;
        shares.entry(twentieths * 5).or_default().push(penalised(run));
    }
    shares
        .into_iter()
        .filter_map(|(share, times)| Some((share.into(), quantile(times, 0.5)?)))
        .collect()
}

/// The powers of ten around some times.
fn decades(times: impl Iterator<Item = f64> + Clone) -> Range<f64> {
    let lowest = times.clone().reduce(f64::min).unwrap_or(1.0).log10().floor();
    let highest = times.reduce(f64::max).unwrap_or(1.0).log10().floor() + 1.0;
    // A hair wider, or rounding could cost an end its label.
    10f64.powf(lowest - 1e-6)..10f64.powf(highest + 1e-6)
}

fn time_label(seconds: &f64) -> String {
    let (number, unit) = in_units(*seconds);
    format!("{} {unit}", (number * 10.0).round() / 10.0)
}

fn draw_curves(area: &Area<'_>, label: &str, across: Range<f64>, curves: &[Curve]) -> Result<()> {
    let times = decades(curves.iter().flatten().map(|&(_, time)| time));
    let mut chart = ChartBuilder::on(area);
    chart.margin(16).x_label_area_size(44).y_label_area_size(76);
    let mut chart = chart.build_cartesian_2d(across, times.log_scale())?;
    let mut mesh = chart.configure_mesh();
    mesh.x_desc(label).y_desc("time").label_style(FONT).axis_desc_style(FONT).max_light_lines(0);
    mesh.x_label_formatter(&whole).y_label_formatter(&time_label).y_labels(8).draw()?;

    for (place, points) in curves.iter().enumerate() {
        let colour = COLOURS[place % COLOURS.len()];
        chart.draw_series(LineSeries::new(points.iter().copied(), colour.stroke_width(2)))?;
        for point in points.iter().step_by(points.len() / 30 + 1) {
            draw_mark(area, chart.backend_coord(point), place)?;
        }
    }
    Ok(())
}

fn draw_scatter<'a>(area: &Area<'_>, first: &Model<'a>, second: &Model<'a>) -> Result<()> {
    let point = |(a, b): (&super::Run, &super::Run)| {
        ((penalised(a), penalised(b)), a.time().and(b.time()).is_some())
    };
    let mut points: Vec<((f64, f64), bool)> = first.pairs(second).into_iter().map(point).collect();
    let times = decades(points.iter().flat_map(|((x, y), _)| [*x, *y]));
    let mut chart = ChartBuilder::on(area);
    chart.margin(24).x_label_area_size(44).y_label_area_size(76);
    let mut chart =
        chart.build_cartesian_2d(times.clone().log_scale(), times.clone().log_scale())?;
    let mut mesh = chart.configure_mesh();
    mesh.x_desc(shortened(&first.label, 46))
        .y_desc(shortened(&second.label, 46))
        .max_light_lines(0);
    mesh.label_style(FONT).axis_desc_style(NAME_FONT).x_labels(6).y_labels(6);
    mesh.x_label_formatter(&time_label).y_label_formatter(&time_label).draw()?;
    chart.draw_series(LineSeries::new(
        [(times.start, times.start), (times.end, times.end)],
        BLACK.mix(0.5),
    ))?;

    // One point stands for all that would cover it.
    let mut taken = HashSet::new();
    points.retain(|(point, is_solved)| {
        let (x, y) = chart.backend_coord(point);
        taken.insert((x / 2, y / 2, *is_solved))
    });
    let where_solved = |wanted: bool| {
        points.iter().filter(move |&&(_, is_solved)| is_solved == wanted).map(|&(point, _)| point)
    };
    chart.draw_series(
        where_solved(true).map(|point| Circle::new(point, 3, COLOURS[0].mix(0.5).filled())),
    )?;
    chart.draw_series(
        where_solved(false).map(|point| Cross::new(point, 4, COLOURS[1].stroke_width(2))),
    )?;
    Ok(())
}
