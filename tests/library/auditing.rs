//! `audit` on recipes whose verdict is known.

use std::time::Duration;

use proptest::prelude::*;
use sudoku_lab::audit::{Verdict, audit};
use sudoku_lab::rules::{self, RuleSet};
use sudoku_lab::{Cell, Digit, Grid, Puzzle, Recipe, Shape, verify};

use crate::oracle::{seeded, tuned};

fn verdict(recipe: &Recipe, side: usize) -> Verdict {
    audit(recipe.formulation(), &RuleSet::classic(Shape::with_side(side).unwrap()), None).unwrap()
}

/// The verdict in a word, once its evidence has been checked.
fn checked(recipe: &Recipe, side: usize) -> &'static str {
    let blank = Puzzle::new(Grid::blank(Shape::with_side(side).unwrap()));
    match verdict(recipe, side) {
        Verdict::Equivalent { grids, .. } => {
            assert_eq!(grids, (side == 4).then_some(288));
            "equivalent"
        }
        Verdict::TooWeak { assignment, .. } => {
            assert!(!assignment.to_grid().is_ok_and(|grid| verify(&blank, &grid).is_ok()));
            "weak"
        }
        Verdict::TooStrong(grid) => {
            assert_eq!(verify(&blank, &grid), Ok(()));
            "strong"
        }
        _ => "undecided",
    }
}

#[test]
fn every_built_in_recipe_passes() {
    for recipe in Recipe::built_in() {
        assert_eq!([4, 9].map(|side| checked(&recipe, side)), ["equivalent"; 2], "{recipe:?}");
    }
    assert_eq!(checked(&Recipe::named("sat-minimal").unwrap(), 16), "equivalent");
}

#[test]
fn every_kind_of_model_can_be_found_weak() {
    for recipe in ["sat-extended", "sat-log", "ilp-full", "lp-full", "dlx", "color", "backtrack"] {
        for side in [4, 6] {
            assert_eq!(checked(&tuned(recipe, "boxes=neither"), side), "weak", "{recipe}");
            assert_eq!(checked(&tuned(recipe, "omit=row1,row2"), side), "weak", "{recipe}");
            assert_eq!(checked(&tuned(recipe, "omit=box1"), side), "equivalent", "{recipe}");
        }
    }
    // Its wrong points only add digits to right ones, so a cut that took those too would hide them.
    let covering = "cells=at-least-one rows=at-least-one columns=at-least-one boxes=at-least-one";
    for (recipe, side) in [("ilp-full", 4), ("sat-extended", 4), ("sat-extended", 9)] {
        assert_eq!(checked(&tuned(recipe, covering), side), "weak", "{recipe}");
    }
}

#[test]
fn six_units_of_the_9x9_can_go_but_not_any_six_or_seven() {
    let omitting = |units: &str| checked(&tuned("sat-minimal", &format!("omit={units}")), 9);
    assert_eq!(omitting("row2,row5,row8,column2,column5,column8"), "equivalent");
    assert_eq!(omitting("row2,row5,row8,column2,column5,column8,box5"), "weak");
    assert_eq!(omitting("row1,row2"), "weak");
}

#[test]
fn a_lost_grid_is_shown() {
    for (settings, side) in ["", "variables=log shuffle=true", "at_most_one=product"]
        .into_iter()
        .flat_map(|it| [(it, 4), (it, 9)])
    {
        let with =
            |clause| tuned("sat-extended", settings).with_setting("clauses", clause).unwrap();
        let Verdict::TooStrong(grid) = verdict(&with("-r1c1d1 -r4c4d1"), side) else {
            panic!("{settings}")
        };
        assert_eq!([grid.get(Cell::new(0, 0)), grid.get(Cell::new(3, 3))], [Digit::new(1); 2]);
        assert_eq!(checked(&with("-r1c1d1 -r2c2d1"), side), "equivalent");
    }
    assert_eq!(checked(&tuned("ilp-full", "variables=integer big_m=3"), 4), "strong");
    for (big_m, verdict) in [(5, "strong"), (6, "equivalent")] {
        assert_eq!(
            checked(&tuned("ilp-full", &format!("variables=integer big_m={big_m}")), 6),
            verdict
        );
    }
}

#[test]
fn added_rules_count_and_time_can_run_out() {
    let formulation = Recipe::named("sat-sequential").unwrap().formulation().clone();
    for (side, rule) in [4, 6]
        .into_iter()
        .flat_map(|side| rules::optional().into_iter().map(move |rule| (side, rule)))
    {
        let rules = RuleSet::classic(Shape::with_side(side).unwrap()).with(rule);
        // Above 4×4, the audit's proof does not cover helpers.
        let has_helpers =
            !sudoku_lab::Puzzle::under(rules.clone(), sudoku_lab::Grid::blank(rules.shape()))
                .problem()
                .helpers()
                .is_empty();
        if side > 4 && has_helpers {
            continue;
        }
        assert_eq!(
            audit(&formulation, &rules, None).unwrap().name(),
            "equivalent",
            "{:?}",
            rules.added()
        );
    }
    let large = RuleSet::classic(Shape::new(4, 4).unwrap());
    assert!(matches!(audit(&formulation, &large, Some(Duration::ZERO)), Ok(Verdict::Undecided(_))));
}

proptest! {
    #![proptest_config(seeded(150))]

    /// The listing on 4×4 and the questions on 6×6 share no method, and these demands do not depend
    /// on the size.
    #[test]
    fn both_methods_judge_demands_alike(
        demands in prop::array::uniform4(prop::sample::select(&["both", "both", "at-least-one", "at-most-one", "neither"][..])),
        other in prop::sample::select(&["", "variables=order", "variables=log", "at_most_one=bimander", "shuffle=true"][..]),
    ) {
        let [cells, rows, columns, boxes] = demands;
        let recipe = tuned("sat-extended", &format!("cells={cells} rows={rows} columns={columns} boxes={boxes} {other}"));
        // Four digits use up every code of two bits, and six leave some over.
        prop_assume!(other != "variables=log" || !matches!(cells, "at-most-one" | "neither"));
        prop_assert_eq!(checked(&recipe, 4), checked(&recipe, 6));
    }
}
