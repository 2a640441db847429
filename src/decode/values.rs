//! Names and values without a verdict, as a script prints them, or a solver its pool of solutions.

use super::claim::{Claim, Claims, Point};
use super::pairs;
use super::text::Text;
use crate::model::Variables;

pub(super) fn parse(text: Text<'_>, variables: &Variables) -> Claims {
    let mut points = pairs::points(text.clone(), variables)?;
    points.retain(|point| !point.is_empty());
    // HiGHS saves every point that improves on the one before, under such a line.
    let are_steps = text.clone().any(|(_, line)| line.starts_with("# Columns"));
    let claim = |point: Point| Claim::of(point, !are_steps, "improving solution");
    Ok(points.into_iter().map(claim).collect())
}
