//! What a front that is no command line needs: puzzles one at a time, packed batches, lazy solutions and lists as models.

use std::borrow::Cow;
use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use serde_json::{Value, json};
use sudoku_lab::audit::Audit;
use sudoku_lab::decode::Decoded;
use sudoku_lab::formats::{Parser, ReadOptions, Reader};
use sudoku_lab::generate::{Generator, Order, Workshop};
use sudoku_lab::import::ModelFile;
use sudoku_lab::model::{Choice, Graph, Literal, Model};
use sudoku_lab::report::{Batch, Report};
use sudoku_lab::rules::RuleSet;
use sudoku_lab::{CancelToken, Grid, Limits, Puzzle, Recipe, Solutions, Solver, Status, Stop};

use crate::oracle::{BLANK, UNIQUE, by_checks_alone, puzzle};

const HARD: &str = include_str!("../../models/puzzles/hard.txt");

fn solution_of(puzzle: &Puzzle) -> Grid {
    Solver::auto().solve(puzzle, &Limits::up_to(1)).solution.unwrap()
}

fn model_of(recipe: &str, puzzle: &Puzzle) -> Model {
    recipe.parse::<Recipe>().unwrap().encode(puzzle, &Limits::all()).unwrap().unwrap()
}

#[test]
fn each_backend_and_each_recipe_is_listed_once() {
    let recipes = Recipe::built_in();
    assert_eq!(HashSet::<_>::from_iter(recipes.iter().map(Recipe::name)).len(), recipes.len());
    assert_eq!(
        HashSet::<_>::from_iter(Recipe::backend_names()).len(),
        Recipe::backend_names().count()
    );
}

#[test]
fn a_parser_reads_what_a_reader_does() {
    let (line, mut parser) = (puzzle(HARD).to_string(), Parser::default());
    let marked = format!("{line} # killer");
    for text in [
        &line,
        &format!("{line}\r\n"),
        &marked,
        &line[1..],
        &format!("{line}\n{line}"),
        HARD,
        UNIQUE,
        "",
    ] {
        let [parsed, read] =
            [parser.text(text), Reader::new(text.as_bytes(), ReadOptions::default()).only()].map(
                |record| record.map(|record| (json!(record.puzzle), record.line, record.warning)),
            );
        assert_eq!(parsed, read, "{text}");
    }
    assert_eq!(parser.numbers(puzzle(HARD).givens().values()).unwrap().to_string(), line);
    assert_eq!(parser.numbers(&[5; 16]).unwrap_err().cause, "r1c1: a 4x4 board has no digit 5");
    assert!(parser.numbers(&[0; 80]).unwrap_err().cause.starts_with("found 80 cells"));
}

#[test]
fn a_batch_gives_back_every_report() {
    let without_time = |report: Report<'_>| {
        let mut object: Value = json!(report);
        object.as_object_mut().unwrap().remove("seconds");
        object
    };
    let generator = Generator::new(Order::new(puzzle(HARD).rules().clone()), 1).unwrap();
    let mut puzzles = Vec::from_iter(generator.take(300).map(|design| design.puzzle));
    let others = [UNIQUE, BLANK, "11..............", include_str!("../../models/puzzles/var.toml")];
    for (place, text) in (0..300).step_by(20).zip(others.iter().flat_map(|text| [text; 2]).cycle())
    {
        puzzles.splice(place..place, [puzzle(text), puzzle(text)]);
    }
    let limits = Limits::up_to(2);
    for threads in [1, 3] {
        let batch =
            Batch::solve(&mut Solver::auto(), puzzles.len(), &limits, threads, |_, place| {
                match place {
                    7 => Err(Report::new(Status::Invalid, None).into()),
                    _ => Ok(Cow::Borrowed(&puzzles[place])),
                }
            });
        assert!(batch.report(puzzles.len()).is_none());
        assert_eq!(batch.solutions().nth(7), Some(None));
        let columns = batch.statuses().zip(batch.solutions());
        for (place, (status, solution)) in columns.enumerate().filter(|&(place, _)| place != 7) {
            let (own, packed) = (&puzzles[place], batch.report(place).unwrap());
            let alone = Report::solve(&mut Solver::auto(), own, &limits);
            assert_eq!(status, alone.status);
            assert_eq!(solution, Some((own.shape(), alone.solution.as_ref().map(Grid::values))));
            assert!(packed.outcome.as_ref().unwrap().elapsed > Duration::ZERO);
            assert_eq!(without_time(packed.with_puzzle(Some(own))), without_time(alone));
        }
    }
}

#[test]
fn a_cancelled_batch_reads_no_more_puzzles() {
    let token = CancelToken::new();
    let batch =
        Batch::solve(&mut Solver::auto(), 3, &Limits::all().with_cancel(&token), 1, |_, place| {
            assert_eq!(place, 0);
            token.cancel();
            Ok(Cow::Owned(puzzle(BLANK)))
        });
    assert!(batch.statuses().eq([Status::Unknown; 3]));
}

#[test]
fn lazy_solutions_are_all_of_them_or_say_why_not() {
    let start =
        |text: &str, limits: Limits| Solutions::new(Solver::auto(), puzzle(text), &limits).unwrap();
    let mut all = start(BLANK, Limits::all());
    let grids = Vec::from_iter(&mut all);
    assert_eq!((grids.len(), all.outcome().unwrap().is_complete(), all.next()), (288, true, None));
    assert_eq!(
        HashSet::<_>::from_iter(grids.iter().map(|grid| grid.values().to_vec())),
        HashSet::from_iter(by_checks_alone(&puzzle(BLANK), usize::MAX))
    );
    for (text, limit, count, status) in [
        (BLANK, 1, 1, Status::Solved),
        (BLANK, 5, 5, Status::Multiple),
        (UNIQUE, 5, 1, Status::Unique),
        ("11..............", 5, 0, Status::Unsolvable),
    ] {
        let mut some = start(text, Limits::up_to(limit));
        let (found, outcome) = (some.by_ref().count() as u64, some.outcome().unwrap());
        assert_eq!((found, outcome.count, outcome.status()), (count, count, status));
    }

    let (endless, token) = (".".repeat(81), CancelToken::new());
    let mut cancelled = start(&endless, Limits::all().with_cancel(&token));
    assert_eq!(cancelled.by_ref().take(10).count(), 10);
    token.cancel();
    let mut late = start(&endless, Limits::all().with_timeout(Duration::from_millis(10)));
    for (search, stop) in [(&mut cancelled, Stop::Cancelled), (&mut late, Stop::OutOfTime)] {
        search.by_ref().for_each(drop);
        assert_eq!(search.outcome().unwrap().stop, stop);
    }
}

#[test]
fn a_proof_comes_only_with_a_verdict_and_within_the_memory_limit() {
    let prove = |text: &str, limits: Limits| {
        let puzzle = puzzle(text);
        let (reports, proof) = Report::prove(&mut Solver::auto(), &puzzle, &limits);
        (Vec::from_iter(reports.iter().map(|report| report.status)), proof)
    };
    let (statuses, proof) = prove(HARD, Limits::all());
    assert_eq!(statuses, [Status::Unique]);
    assert!(proof.is_some_and(
        |proof| proof.formula.contains("p cnf 729 ") && proof.refutation.ends_with("0\n")
    ));
    assert_eq!(prove(BLANK, Limits::all()), (vec![Status::Multiple; 2], None));
    assert_eq!(prove(HARD, Limits::all().with_memory(100_000)), (vec![Status::Unsupported], None));
}

#[test]
fn a_workshop_makes_the_same_puzzles_on_any_number_of_threads() {
    let generator = || Generator::new(Order::new(puzzle(HARD).rules().clone()), 5).unwrap();
    let mut workshop =
        Workshop::start(vec![generator(), generator(), generator()], 20, None).unwrap();
    let mut made = Vec::new();
    while !workshop.is_done() {
        made.extend(workshop.collect().into_iter().map(|design| design.solution));
    }
    assert_eq!(made, Vec::from_iter(generator().take(20).map(|design| design.solution)));
}

#[test]
fn values_are_decoded_and_verified_in_each_kind_of_model() {
    let (own, solution) = (puzzle(UNIQUE), solution_of(&puzzle(UNIQUE)));
    let is_made = |choice: Choice| f64::from(solution.get(choice.cell) == Some(choice.digit));
    let choices = Vec::from_iter(Choice::all(own.shape()).map(is_made));
    let digits = Vec::from_iter(solution.values().iter().map(|&number| f64::from(number)));
    for (recipe, values) in [
        ("sat-extended", &choices),
        ("ilp-full", &choices),
        ("dlx", &choices),
        ("color", &digits),
        ("cp", &digits),
    ] {
        let decode = |values: &[f64]| Decoded::of_values(&own, &model_of(recipe, &own), values);
        let changed = |value| [&values[..5], &[value], &values[6..]].concat();
        assert_eq!(decode(values), Decoded::Solved(solution.clone()), "{recipe}");
        assert!(
            matches!(decode(&changed(f64::from(values[5] != 1.0))), Decoded::Wrong(_)),
            "{recipe}"
        );
        assert!(matches!(decode(&changed(0.5)), Decoded::Undecided(_)), "{recipe}");
        assert!(matches!(decode(&values[1..]), Decoded::Wrong(_)), "{recipe}");
    }
    let graph = Graph::encode(&own.problem()).unwrap();
    let renamed =
        Vec::from_iter(digits.iter().chain(&[1.0, 2.0, 3.0, 4.0]).map(|digit| 5.0 - digit));
    assert!(graph.digit_edges().all(|(one, other)| renamed[one] != renamed[other]));
    assert_eq!(Decoded::of_values(&own, &graph.into(), &renamed), Decoded::Solved(solution));
}

#[test]
fn lists_of_clauses_are_a_model() {
    let Model::Cnf(cnf) = model_of("sat-extended", &puzzle(BLANK)) else { panic!("it is a CNF") };
    let numbers =
        |clause: &[_]| Vec::from_iter(clause.iter().map(|&own| i64::from(Literal::to_dimacs(own))));
    let mut clauses = Vec::from_iter(cnf.clauses().map(|clause| numbers(&clause)));
    let audit = |clauses: &[Vec<i64>]| {
        let recipe = Recipe::of_encoder(
            "mine",
            Arc::new(ModelFile::of_clauses("mine", clauses, 64).unwrap()),
        );
        Audit::run(&recipe, &RuleSet::classic(puzzle(BLANK).shape()), &Limits::all()).unwrap()
    };
    assert_eq!(
        [&clauses[..], &clauses[..1]].map(|own| audit(own).verdict.name()),
        ["equivalent", "too weak"]
    );
    clauses.push(vec![1]);
    assert_eq!(audit(&clauses).culprits[0].line, Some(449));
    for wrong in [0, 4_000_001, i64::MIN] {
        assert_eq!(
            ModelFile::of_clauses("mine", &[vec![1], vec![wrong]], 0).unwrap_err().line,
            Some(2)
        );
    }
}
