//! One HTML file to print: the puzzles, and from a new page their solutions.

use anyhow::Result;
use sudoku_lab::formats::write_svg;
use sudoku_lab::generate::Design;

const STYLE: &str = "\
@page { margin: 12mm }
body { margin: 0 auto; max-width: 186mm; font: 9pt Helvetica, Arial, sans-serif; color: #555 }
h1 { font-size: 14pt; margin: 0; color: black }
section { text-align: center }
section + section { break-before: page }
svg { height: auto; margin: 0 1%; break-inside: avoid; width: var(--width) }";

pub fn page(designs: &[Design], seed: u64) -> Result<String> {
    let is_large = designs.iter().any(|design| design.puzzle.shape().rows() > 12);
    let mut page = format!(
        "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n<title>Sudoku</title>\n<style>\n{STYLE}\n</style>\n"
    );
    for (heading, shows_solution, widths) in
        [("Puzzles", false, [40, 96]), ("Solutions", true, [30, 46])]
    {
        page += &format!(
            "<section style=\"--width: {}%\">\n<h1>{heading}</h1>\n",
            widths[usize::from(is_large)]
        );
        for (number, design) in (1..).zip(designs) {
            let grade = design.grade.map(|grade| format!(" ({})", grade.rating.difficulty()));
            let puzzle = design
                .puzzle
                .clone()
                .with_title(&format!("No. {number}{}", grade.unwrap_or_default()));
            let mut picture = Vec::new();
            write_svg(&puzzle, Some(&design.solution).filter(|_| shows_solution), &mut picture)?;
            // Without the XML declaration, which is its first line.
            page.extend(String::from_utf8(picture)?.split_inclusive('\n').skip(1));
        }
        page += "</section>\n";
    }
    Ok(page + &format!("<p>Made by sudoku-lab with seed {seed}.</p>\n</html>\n"))
}
