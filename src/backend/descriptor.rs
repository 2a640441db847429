//! What a built-in backend says of itself, and the part of [`Backend`] that follows from that.

use super::{BACKENDS, Backend, Search, wrong_model};
use crate::grid::Shape;
use crate::key::{Key, Settings};
use crate::model::{Model, ModelKind, ModelOptions, OneModel, Size};
use crate::obstacle::Obstacle;
use crate::outcome::Stop;
use crate::problem::Problem;

/// One built-in backend. Each has a file, and a line in [`BACKENDS`].
#[derive(Clone, Copy)]
pub(crate) struct Descriptor {
    pub name: &'static str,
    pub summary: &'static str,
    pub model: ModelKind,
    /// Those of its model that it heeds, and its own. `bench` knows a recipe by its text, in which
    /// they have this order.
    pub keys: &'static [&'static [Key]],
    /// The names and texts of its built-in recipes, from [`recipes!`]. The first is its default.
    pub recipes: &'static [(&'static str, &'static str)],
    pub supports: Supports,
    /// It gets this descriptor, to call [`running`](Self::running) on.
    pub build: fn(&'static Descriptor, &Settings) -> Box<dyn Backend>,
}

#[derive(Clone, Copy)]
pub(crate) struct Supports {
    /// It finds every solution, given time.
    pub counting: bool,
    /// Sums and allowed pairs, and so helpers.
    pub relations: bool,
    /// More than the rows, columns and boxes of a 9×9.
    pub any_board: bool,
    /// If not, its integer program stands for the linear relaxation.
    pub integers: bool,
}

impl Supports {
    pub const EVERYTHING: Supports =
        Supports { counting: true, relations: true, any_board: true, integers: true };
}

/// The files in `models/` with these names.
macro_rules! recipes {
    ($($name:literal),* $(,)?) => {
        &[$(($name, include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/models/", $name, ".toml")))),*]
    };
}

pub(crate) use recipes;

/// The search of a built-in backend. It gets only models that its descriptor supports.
pub(crate) trait Method: Send + 'static {
    type Model: OneModel;

    /// As in [`Backend`].
    fn memory(&self, size: Size) -> u64;

    /// As in [`Backend`].
    fn search(&mut self, model: &Self::Model, search: &mut Search<'_>) -> Result<(), Stop>;
}

impl Descriptor {
    pub fn named(name: &str) -> Option<&'static Descriptor> {
        BACKENDS.iter().find(|backend| backend.name == name)
    }

    pub fn default_for(model: ModelKind) -> &'static Descriptor {
        BACKENDS.iter().find(|backend| backend.model == model).expect("each model has a backend")
    }

    pub fn keys(&self) -> impl Iterator<Item = Key> + use<> {
        self.keys.iter().copied().flatten().copied()
    }

    pub fn key(&self, name: &str) -> Option<Key> {
        self.keys().find(|key| key.name == name)
    }

    pub fn options(&self, settings: &Settings) -> ModelOptions {
        let mut options = ModelOptions::of(self.model, settings);
        if let ModelOptions::Ilp(program) = &mut options {
            program.is_relaxed = !self.supports.integers;
        }
        options
    }

    pub fn instance(&'static self, settings: &Settings) -> Box<dyn Backend> {
        (self.build)(self, settings)
    }

    /// The backend that has this descriptor, and runs this method.
    pub(super) fn running(&'static self, method: impl Method) -> Box<dyn Backend> {
        Box::new(Described { descriptor: self, method })
    }

    /// What a problem has that the backend does not support. Other models refuse that as they are built.
    fn obstacle(&self, problem: &Problem) -> Option<Obstacle> {
        let (backend, structure) = (self.name, problem.structure());
        if !self.supports.any_board && !structure.is_plain_9x9 {
            return Some(Obstacle::NotPlain9x9 { backend, found: beyond_plain_9x9(problem) });
        }
        let rule = structure.first_relation_rule().filter(|_| !self.supports.relations)?;
        Some(Obstacle::NotInBackend { backend, rule })
    }
}

fn beyond_plain_9x9(problem: &Problem) -> String {
    let shape = problem.shape();
    match problem.constraints().iter().find(|constraint| !constraint.source.is_classic()) {
        _ if !shape.is_standard() => format!("a board of {shape}"),
        _ if shape != Shape::CLASSIC => format!("a {} board with {shape} boxes", shape.size()),
        Some(constraint) => format!("the {} rule", constraint.rule),
        None => "a board without all its rows, columns and boxes".into(),
    }
}

struct Described<M> {
    descriptor: &'static Descriptor,
    method: M,
}

impl<M: Method> Backend for Described<M> {
    fn name(&self) -> &'static str {
        self.descriptor.name
    }

    fn summary(&self) -> &'static str {
        self.descriptor.summary
    }

    fn is_complete(&self) -> bool {
        self.descriptor.supports.counting
    }

    fn memory(&self, size: Size) -> u64 {
        self.method.memory(size)
    }

    fn search(&mut self, model: &Model, search: &mut Search<'_>) -> Result<(), Stop> {
        let own = M::Model::of(model).ok_or_else(|| wrong_model(self, model))?;
        match Problem::of(model).and_then(|problem| self.descriptor.obstacle(problem)) {
            Some(obstacle) => Err(search.stop_at(obstacle)),
            None => self.method.search(own, search),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Limits, Puzzle, Recipe, Solver, Status, rules};

    #[test]
    fn each_backend_takes_just_what_it_says_that_it_supports() {
        let small: Puzzle = "1243342143122134".parse().unwrap();
        let plain: Puzzle = include_str!("../../models/puzzles/easy.txt").parse().unwrap();
        let with_sum =
            small.clone().with_rule(rules::parse("sum 3 r1c1 r1c2", small.shape()).unwrap());
        for backend in BACKENDS {
            let solve = |puzzle| {
                Solver::new(Recipe::for_backend(backend.name).unwrap())
                    .solve(puzzle, &Limits::up_to(1))
            };
            let takes = |puzzle| solve(puzzle).status() != Status::Unsupported;
            let Supports { any_board, relations, .. } = backend.supports;
            assert_eq!(
                [&plain, &small, &with_sum].map(takes),
                [true, any_board, relations],
                "{}",
                backend.name
            );
        }
    }
}
