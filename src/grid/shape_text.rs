//! A shape as text: its box, and whatever that does not say.
//!
//! ```text
//! 2x3        2x3 on 4x6 with digits 0 to 6        3x3 in grids at r1c1 r7c7        samurai
//! ```

use std::fmt;
use std::str::FromStr;

use super::{Cell, Shape, ShapeError};

const SAMURAI: &str = "samurai";

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if *self == Shape::SAMURAI {
            return f.write_str(SAMURAI);
        }
        write!(f, "{}x{}", self.box_rows, self.box_columns)?;
        if self.is_standard() {
            return Ok(());
        }
        if self.is_overlapping() {
            f.write_str(" in grids at")?;
            let frames = self.frames();
            frames
                .iter()
                .try_for_each(|frame| write!(f, " {}", Cell::new(frame.top, frame.left)))?;
        } else {
            write!(f, " on {}", self.size())?;
        }
        let (lowest, highest) = self.values().into_inner();
        write!(f, " with digits {lowest} to {highest}")
    }
}

impl FromStr for Shape {
    type Err = ShapeError;

    fn from_str(text: &str) -> Result<Shape, ShapeError> {
        let text = text.trim().to_lowercase();
        if text == SAMURAI {
            return Ok(Shape::SAMURAI);
        }
        let (rest, digits) = split_off(&text, " with digits ");
        let (rest, corners) = split_off(rest, " in grids at ");
        let (rest, size) = split_off(rest, " on ");
        let boxes @ (box_rows, box_columns) = numbers(rest, &["x", "×"])?;
        if [digits, corners, size] == [None; 3] {
            return Shape::new(box_rows, box_columns);
        }
        let side = box_rows.saturating_mul(box_columns);
        let (rows, columns) = size.map_or(Ok((side, side)), |size| numbers(size, &["x", "×"]))?;
        let usual = (1, rows.max(columns).max(side));
        let (lowest, highest) = digits.map_or(Ok(usual), |digits| numbers(digits, &["to", "-"]))?;
        let shape = Shape::of_parts((rows, columns), boxes, lowest..=highest)?;
        let Some(corners) = corners else { return Ok(shape) };
        let corners: Result<Vec<Cell>, _> = corners.split_whitespace().map(str::parse).collect();
        shape.overlapping(&corners.ok().filter(|_| size.is_none()).ok_or(ShapeError::Overlap)?)
    }
}

fn split_off<'a>(text: &'a str, words: &str) -> (&'a str, Option<&'a str>) {
    text.split_once(words).map_or((text, None), |(before, after)| (before, Some(after)))
}

/// The two numbers around one of these marks.
fn numbers(text: &str, marks: &[&str]) -> Result<(usize, usize), ShapeError> {
    let (first, second) =
        marks.iter().find_map(|mark| text.split_once(mark)).ok_or(ShapeError::Syntax)?;
    let number = |text: &str| text.trim().parse().map_err(|_| ShapeError::Syntax);
    Ok((number(first)?, number(second)?))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_form_is_read_and_written_back() {
        for (text, written) in [
            ("2X3", "2x3"),
            ("Samurai", "samurai"),
            ("3x3 with digits 0-8", "3x3 on 9x9 with digits 0 to 8"),
            ("2x3 on 4x6", "2x3 on 4x6 with digits 1 to 6"),
            ("1x3 on 3x3", "1x3 on 3x3 with digits 1 to 3"),
            ("2x2 in grids at r3c3 r1c1", "2x2 in grids at r1c1 r3c3 with digits 1 to 4"),
        ] {
            let shape: Shape = text.parse().unwrap();
            assert_eq!((shape.to_string(), written.parse()), (written.into(), Ok(shape)));
        }
        for text in ["0x3 on 3x3", "2x2 on 5x4", "2x2 with digits 5 to 1", "2x2 on 4", "2x2 on 0x4"]
        {
            assert!(text.parse::<Shape>().is_err(), "{text}");
        }
    }
}
