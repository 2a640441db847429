//! Lines of a name and a value, which several solvers write within their own frames.

use std::collections::HashSet;

use super::claim::{Point, Variable, ones_in_a_solution};
use super::text::{Text, expected};
use crate::formats::ReadError;
use crate::model::Variables;

/// The points in these lines. A line that names none of our variables is passed over.
///
/// A new point starts at a line that gives an objective, at a variable that has a value already, and
/// at a further digit once every cell has one.
pub(super) fn points(text: Text<'_>, variables: &Variables) -> Result<Vec<Point>, ReadError> {
    let full = ones_in_a_solution(variables);
    let (mut points, mut seen, mut ones) = (Vec::<Point>::new(), HashSet::new(), 0);
    let mut has_objective = false;
    for (number, line) in text {
        let mut words = line.split([' ', '\t', '=', ':', ',']).filter(|word| !word.is_empty());
        let Some(variable) = words.next().and_then(|name| Variable::named(name, variables)) else {
            if gives_objective(line) {
                (has_objective, ones) = (true, 0);
                points.push(Point::new());
                seen.clear();
            }
            continue;
        };
        let value = words.next().and_then(|word| word.parse::<f64>().ok());
        let value = value.ok_or_else(|| expected(number, "a variable's name and value", line))?;
        let is_of_cell = variable.index(variables).is_some_and(|index| index < variables.count());
        let is_one = is_of_cell && (value - 1.0).abs() < 0.01;
        if points.is_empty() || seen.contains(&variable) || is_one && Some(ones) == full {
            points.push(Point::new());
            seen.clear();
            ones = 0;
        }
        seen.insert(variable);
        ones += usize::from(is_one);
        points.last_mut().into_iter().for_each(|point| point.push((variable, value)));
    }
    // An objective may also follow its values. It stands alone where every value is 0.
    points.retain(|point| !point.is_empty());
    if points.is_empty() && has_objective {
        points.push(Point::new());
    }
    Ok(points)
}

fn gives_objective(line: &str) -> bool {
    let start = line.trim_start_matches(['#', ' ']).get(.."objective".len());
    start.is_some_and(|start| start.eq_ignore_ascii_case("objective"))
}
