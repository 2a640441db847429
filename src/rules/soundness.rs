//! Whether a rule, or a set of rules, can be taken as it stands.

use std::collections::{HashMap, HashSet};
use std::sync::{LazyLock, Mutex, PoisonError};

use super::arguments::{MOST_NAMED_CELLS, too_many_cells};
use super::chaos::construction::CHAOS;
use super::general::or::OR;
use super::general::var::VAR;
use super::{BuiltIn, Kind, Rule, RuleError, RuleSet, kropki, no_boxes, region_sum, text, xv};
use crate::grid::{Cell, Layer, Shape};
use crate::problem::Lowering;

/// The most rules that may hold one another.
pub(crate) const DEEPEST: usize = 32;
/// Of lowering all the rules of a puzzle. So many take a second or two.
pub(crate) const MOST_STEPS: usize = 30_000_000;

pub(crate) fn too_deep(deepest: usize) -> String {
    format!("rules may be nested {deepest} deep, and no more")
}

/// Refuses a rule that is not sound. Its cells are on the board. Returns the steps that lowering it takes, if they can be many.
pub(crate) fn checked(rule: &BuiltIn, shape: Shape) -> Result<usize, RuleError> {
    let malformed = |cause| RuleError::Malformed { rule: rule.kind.name, cause };
    if rule.named_cell_count() > MOST_NAMED_CELLS {
        return Err(malformed(too_many_cells()));
    }
    validate(rule, shape)?;
    let is_large =
        rule.kind.may_be_large || rule.groups().iter().flatten().any(|cell| cell.is_extra());
    let steps = if is_large { trial_steps(rule, shape) } else { Some(0) };
    steps
        .ok_or_else(|| malformed(format!("spelling it out passes the limit of {MOST_STEPS} steps")))
}

/// The steps that lowering a rule takes, unless they pass the limit.
fn trial_steps(rule: &BuiltIn, shape: Shape) -> Option<usize> {
    type Trials = HashMap<(&'static str, Shape), Option<usize>>;
    // Every record of a batch may have a whole-board rule, and its trial is the same for each.
    static OF_WHOLE_BOARD: LazyLock<Mutex<Trials>> = LazyLock::new(Mutex::default);
    let measure = || Lowering::measure(shape, MOST_STEPS, |trial| rule.lower(trial));
    if !rule.is_optional() || rule.layout.regions.is_some() {
        return measure();
    }
    let mut known = OF_WHOLE_BOARD.lock().unwrap_or_else(PoisonError::into_inner);
    *known.entry((rule.kind.name, shape)).or_insert_with(measure)
}

fn validate(rule: &BuiltIn, shape: Shape) -> Result<(), RuleError> {
    let kind = rule.kind;
    let malformed = |cause| RuleError::Malformed { rule: kind.name, cause };
    let with_example = |cause| format!("{cause}; expected the form of {:?}", text::example(kind));
    kind.takes.check(&rule.arguments).map_err(with_example).map_err(malformed)?;
    // A foundation is judged with the whole puzzle, so that its example reads on any board.
    let fit = if kind.is_foundation { Ok(()) } else { (kind.fits)(shape) };
    fit.and_then(|()| (kind.validate)(rule, shape)).map_err(malformed)?;
    for member in rule.members().iter() {
        if member.kind.is_foundation || member.kind.replaces_boxes {
            return Err(malformed(format!("{} cannot be part of another rule", member.kind.name)));
        }
        validate(member, shape)?;
    }
    Ok(())
}

/// Whether a rule of one of these kinds is among the alternatives of an `or`.
fn is_uncertain(rule: &BuiltIn, kinds: [&Kind; 2], is_alternative: bool) -> bool {
    is_alternative && kinds.iter().any(|kind| rule.is(kind))
        || rule
            .arguments
            .parts
            .iter()
            .any(|part| is_uncertain(part, kinds, is_alternative || rule.is(&OR)))
}

impl RuleSet {
    /// Says why these rules do not go together, or not with their board. Any that name cells have been [`checked`].
    pub(crate) fn check_fit(&self) -> Result<(), String> {
        let (shape, has) = (self.shape(), |kind| self.built_in().any(|rule| rule.is(kind)));
        if !has(&no_boxes::RAW) {
            shape
                .with_enough_digits()
                .map_err(|error| format!("{error}; the rule raw lets them repeat"))?;
        }
        for rule in self.built_in().filter(|rule| rule.is_optional()) {
            checked(rule, shape).map_err(|error| error.to_string())?;
        }
        for kind in self.built_in().map(|rule| rule.kind).filter(|kind| kind.is_foundation) {
            (kind.fits)(shape)
                .map_err(|cause| RuleError::Malformed { rule: kind.name, cause }.to_string())?;
        }
        for (negative, marks) in [
            (&kropki::NEGATIVE_WHITE, [&kropki::WHITE, &kropki::BLACK]),
            (&kropki::NEGATIVE_BLACK, [&kropki::WHITE, &kropki::BLACK]),
            (&xv::NEGATIVE_XV, [&xv::X, &xv::V]),
        ] {
            if has(negative) && self.built_in().any(|rule| is_uncertain(rule, marks, false)) {
                let name = negative.name;
                return Err(format!(
                    "{name} has no clear meaning beside a mark that is only an alternative"
                ));
            }
        }
        if has(&CHAOS) && has(&region_sum::REGION_SUM) {
            return Err(
                "a region-sum line cannot follow the regions of a chaos construction".into()
            );
        }
        let declaring = self.built_in().filter(|rule| rule.is(&VAR) || rule.is(&CHAOS));
        let declared: HashSet<Cell> = declaring.flat_map(|rule| rule.extra_cells(shape)).collect();
        match self.extra_cells().iter().find(|cell| !declared.contains(cell)) {
            Some(cell) if cell.layer() == Layer::REGIONS => {
                Err(format!("a rule speaks of the region {cell}, which needs the rule chaos"))
            }
            Some(cell) => {
                Err(format!("a rule names {cell}, which is neither on the board nor in a var"))
            }
            None => Ok(()),
        }
    }
}
