//! Deliberately broken encoders and solvers, and what catches each.

use sudoku_lab::backend::{Backend, Search};
use sudoku_lab::crosscheck::{Crosscheck, Disagreement};
use sudoku_lab::model::{Cnf, Formulation, Model, ModelKind};
use sudoku_lab::{
    Cell, Limits, Puzzle, Recipe, Solver, Status, Stop, Violation, check_givens, verify,
};

use crate::oracle::{BLANK, SOLUTION, UNIQUE, by_checks_alone, by_solver, choice, grid, puzzle};

type Behaviour = fn(&Model, &mut Search<'_>) -> Result<(), Stop>;

struct Fake(Behaviour);

impl Backend for Fake {
    fn name(&self) -> &'static str {
        "fake"
    }

    fn search(&mut self, model: &Model, search: &mut Search<'_>) -> Result<(), Stop> {
        self.0(model, search)
    }
}

/// A solver that is handed the extended encoding.
fn fake(behaviour: Behaviour) -> Solver {
    let formulation = Formulation::new(ModelKind::Cnf);
    Solver::new(Recipe::new("fake", formulation, move || Fake(behaviour)))
}

fn sat() -> Box<dyn Backend> {
    Recipe::for_backend("sat").unwrap().backend()
}

fn cnf(model: &Model) -> &Cnf {
    let Model::Cnf(cnf) = model else { panic!("not a CNF") };
    cnf
}

fn against_dlx(suspect: Solver, puzzle: &Puzzle, limits: Limits) -> Crosscheck {
    Crosscheck::run(&mut [Solver::new(Recipe::named("dlx").unwrap()), suspect], puzzle, &limits)
}

#[test]
fn an_encoder_that_forgets_boxes_fails_verification() {
    let mut weak = fake(|model, search| {
        // Cells, rows and columns come first: three quarters of the clauses.
        let mut weak = Cnf::new(cnf(model).variables().clone());
        cnf(model)
            .clauses()
            .take(448 / 4 * 3)
            .for_each(|clause| weak.add_clause(clause.iter().copied()));
        sat().search(&weak.into(), search)
    });
    let (found, outcome) = by_solver(&mut weak, &puzzle(BLANK), None);
    assert_eq!(outcome.status(), Status::Error);
    assert!(outcome.stop.to_string().contains("the box rule is broken"), "{}", outcome.stop);
    assert!(found.is_subset(&by_checks_alone(&puzzle(BLANK), usize::MAX)));
    assert!(
        matches!(against_dlx(weak, &puzzle(BLANK), Limits::all()).disagreement, Some(Disagreement::Failed { solver, .. }) if solver == "fake")
    );
}

#[test]
fn an_encoder_with_one_clause_too_many_loses_the_crosscheck() {
    let mut strong = fake(|model, search| {
        let mut strong = cnf(model).clone();
        strong.add_clause(
            [choice(1, 1, 1), choice(4, 4, 1)].map(|choice| !cnf(model).literal(choice).unwrap()),
        );
        sat().search(&strong.into(), search)
    });
    // Every grid that it gives is a solution, so verification alone cannot tell.
    let (found, outcome) = by_solver(&mut strong, &puzzle(BLANK), None);
    assert_eq!(outcome.status(), Status::Multiple);
    assert_ne!(found, by_checks_alone(&puzzle(BLANK), usize::MAX));

    let check = against_dlx(strong, &puzzle(BLANK), Limits::all());
    assert_eq!(check.status(), Status::Error);
    let Some(Disagreement::Missed { solver, grid, .. }) = check.disagreement else {
        panic!("{check:?}")
    };
    assert_eq!((solver.as_str(), grid.values()[0], grid.values()[15]), ("fake", 1, 1));
}

#[test]
fn a_false_claim_of_uniqueness_loses_the_crosscheck() {
    let hasty = fake(|_, search| search.found(grid(SOLUTION)));
    assert!(matches!(
        against_dlx(hasty, &puzzle(BLANK), Limits::up_to(2)).disagreement,
        Some(Disagreement::Missed { .. })
    ));
}

#[test]
fn a_repeated_solution_is_caught() {
    let mut stutters = fake(|_, search| (0..2).try_for_each(|_| search.found(grid(SOLUTION))));
    assert_eq!(stutters.solve(&puzzle(UNIQUE), &Limits::up_to(2)).status(), Status::Error);

    let later = fake(|_, search| {
        [SOLUTION, "1234341221434321", "1234341221434321"]
            .map(grid)
            .into_iter()
            .try_for_each(|grid| search.found(grid))
    });
    assert!(matches!(
        against_dlx(later, &puzzle(BLANK), Limits::up_to(3)).disagreement,
        Some(Disagreement::Repeated { .. })
    ));
}

#[test]
fn a_backend_that_ignores_its_stop_cannot_claim_uniqueness() {
    let mut deaf = fake(|_, search| search.found(grid(SOLUTION)).or(Ok(())));
    assert_eq!(deaf.solve(&puzzle(BLANK), &Limits::up_to(1)).status(), Status::Solved);
}

#[test]
fn running_out_of_time_is_no_disagreement() {
    let slow = || fake(|_, _| Err(Stop::OutOfTime));
    let alone = against_dlx(slow(), &puzzle(UNIQUE), Limits::up_to(2));
    assert_eq!((alone.status(), alone.disagreement), (Status::Unknown, None));

    let two_decide = Crosscheck::run(
        &mut [slow(), Solver::auto(), Solver::auto()],
        &puzzle(UNIQUE),
        &Limits::up_to(2),
    );
    assert_eq!(two_decide.status(), Status::Unique);
}

#[test]
fn a_panic_is_that_puzzles_error_alone() {
    let mut fragile = fake(|model, search| {
        assert!(model.size().constraints > 448, "singular matrix");
        sat().search(model, search)
    });
    assert_eq!(
        fragile.solve(&puzzle(BLANK), &Limits::up_to(2)).stop,
        Stop::Failed("the solver crashed: singular matrix".into())
    );
    assert_eq!(fragile.solve(&puzzle(UNIQUE), &Limits::up_to(2)).status(), Status::Unique);
}

#[test]
fn a_backend_refuses_another_kind_of_model() {
    for recipe in Recipe::built_in() {
        let other = if recipe.formulation().kind == ModelKind::Graph {
            ModelKind::ExactCover
        } else {
            ModelKind::Graph
        };
        let outcome = Solver::new(recipe).solve_model(
            &puzzle(BLANK),
            &Formulation::new(other).encode(puzzle(BLANK).problem()).unwrap(),
            &Limits::all(),
        );
        assert_eq!(outcome.status(), Status::Unsupported);
    }
}

#[test]
fn the_verifier_names_each_kind_of_fault() {
    let unique = puzzle(UNIQUE);
    assert_eq!(verify(&unique, &grid(SOLUTION)), Ok(()));
    assert_eq!(verify(&unique, &grid("12433421431221.4")), Err(Violation::Blank(Cell::new(3, 2))));
    assert_eq!(
        verify(&unique, &grid("1234341221434321")),
        Err(Violation::GivenChanged(Cell::new(1, 2)))
    );
    assert_eq!(verify(&unique, &grid(&".".repeat(36))), Err(Violation::WrongShape));
    for (text, message) in [
        ("....3..3........", "the row rule is broken by r2c1=3 and r2c4=3"),
        ("...2...........2", "the column rule is broken by r1c4=2 and r4c4=2"),
        ("..........4....4", "the box rule is broken by r3c3=4 and r4c4=4"),
    ] {
        assert_eq!(check_givens(&puzzle(text)).unwrap_err().to_string(), message);
    }
}
