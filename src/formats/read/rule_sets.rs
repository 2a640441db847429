//! One rule set for each shape and list of rules met, so that puzzles share their lowered rules.

use std::sync::Arc;

use crate::grid::Shape;
use crate::problem::Source;
use crate::rules::{self, BuiltIn, Rule, RuleSet};

/// No more are kept for sharing, however many kinds of puzzle an input has.
const MOST_KEPT: usize = 64;

#[derive(Default)]
pub(super) struct RuleSets {
    /// The rules that every puzzle has beside its own.
    asked: Vec<Arc<dyn Rule>>,
    /// Each with the names of the whole-board rules that it has beside those.
    known: Vec<(Vec<&'static str>, RuleSet)>,
}

impl RuleSets {
    pub fn new(asked: Vec<Arc<dyn Rule>>) -> RuleSets {
        RuleSets { asked, known: Vec::new() }
    }

    /// For a puzzle without rules of its own.
    #[inline]
    pub fn plain(&mut self, shape: Shape) -> RuleSet {
        match self.known.first() {
            Some((own, rules)) if own.is_empty() && rules.shape() == shape => rules.clone(),
            _ => self.with(shape, &[]),
        }
    }

    /// The classic rules, a puzzle's `own` and those that were asked for, each once and in one
    /// order. Those that name cells come last, and are seldom shared.
    pub fn with(&mut self, shape: Shape, own: &[Arc<dyn Rule>]) -> RuleSet {
        let names_cells = |rule: &&Arc<dyn Rule>| {
            BuiltIn::of(&***rule).is_some_and(|built_in| !built_in.is_optional())
        };
        let shared = self.whole_board_rules(shape, own);
        match own.iter().any(|rule| names_cells(&rule)) {
            true => shared.with_all(own.iter().filter(names_cells).cloned()),
            false => shared,
        }
    }

    /// A warning if a puzzle's `own` rules have the name of a caller's rule, which they are not.
    pub fn namesake(&self, own: &[Arc<dyn Rule>]) -> Option<String> {
        let callers = self.asked.iter().filter(|rule| rules::source(&***rule) == Source::Own);
        let name = callers.map(|rule| rule.name()).find(|name| rules::has_built_in(own, name))?;
        Some(format!(
            "{name} is read as the built-in rule, beside this program's own rule of that name"
        ))
    }

    fn whole_board_rules(&mut self, shape: Shape, own: &[Arc<dyn Rule>]) -> RuleSet {
        let mut added = if own.is_empty() { Vec::new() } else { rules::optional() };
        added.retain(|rule| {
            let is_it = |other: &Arc<dyn Rule>| {
                BuiltIn::of(&**other)
                    .is_some_and(|other| other.is_optional() && other.name() == rule.name())
            };
            own.iter().any(is_it) && !self.asked.iter().any(is_it)
        });
        let names = || added.iter().map(|rule| rule.name());
        let fits = |(known, rules): &&(Vec<&str>, RuleSet)| {
            rules.shape() == shape && names().eq(known.iter().copied())
        };
        if let Some((_, known)) = self.known.iter().find(fits) {
            return known.clone();
        }
        let rules = RuleSet::classic(shape).with_all(added.iter().chain(&self.asked).cloned());
        self.known.truncate(MOST_KEPT);
        self.known.push((names().collect(), rules.clone()));
        rules
    }
}
