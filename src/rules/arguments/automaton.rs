//! A finite automaton, which may have several ways to read one digit.
//!
//! ```text
//! start even accept even (even 1 3 odd) (even 2 4 even) (odd 1 3 even) (odd 2 4 odd)
//! ```

use std::collections::{BTreeMap, HashMap};
use std::fmt;

use super::unexpected;
use crate::grid::Shape;

/// The value of a digit, or `None` for the break between two groups of cells.
pub(crate) type Symbol = Option<i64>;

#[derive(Debug, Default)]
pub(crate) struct Automaton {
    pub states: Vec<State>,
    step_count: usize,
}

#[derive(Debug, Default)]
pub(crate) struct State {
    name: String,
    pub is_start: bool,
    pub accepts: bool,
    /// Each symbol that it can read, with the state that follows.
    pub steps: Vec<(Symbol, usize)>,
}

impl Automaton {
    pub const FIRST_WORD: &str = "start";
    const MOST_STATES: usize = 5000;
    const MOST_STEPS: usize = 200_000;

    /// The state with this number. It is added, with those before it, if it is new.
    pub fn state(&mut self, number: usize) -> Result<&mut State, String> {
        if number >= Automaton::MOST_STATES {
            return Err(format!(
                "an automaton may have {} states, and no more",
                Automaton::MOST_STATES
            ));
        }
        while self.states.len() <= number {
            self.states.push(State { name: format!("s{}", self.states.len()), ..State::default() });
        }
        Ok(&mut self.states[number])
    }

    pub fn add_step(&mut self, from: usize, symbol: Symbol, to: usize) -> Result<(), String> {
        self.step_count += 1;
        if self.step_count > Automaton::MOST_STEPS {
            return Err(format!(
                "an automaton may have {} steps, and no more",
                Automaton::MOST_STEPS
            ));
        }
        self.state(to)?;
        self.state(from)?.steps.push((symbol, to));
        Ok(())
    }

    /// Whether it reads its groups of cells in one run.
    pub fn has_breaks(&self) -> bool {
        self.states.iter().flat_map(|state| &state.steps).any(|(symbol, _)| symbol.is_none())
    }

    /// Reads the text after its first word.
    pub(super) fn read(text: &str, shape: Shape) -> Result<Automaton, String> {
        let (mut automaton, mut numbers) = (Automaton::default(), HashMap::new());
        let mut number_of = |name: &str, automaton: &mut Automaton| {
            let is_plain = |symbol: char| symbol.is_ascii_alphanumeric() || "_-".contains(symbol);
            if !name.chars().all(is_plain) || name.len() > 40 || name == "accept" {
                return Err(unexpected("a state's name, of up to 40 letters and figures", name));
            }
            let next = numbers.len();
            let number = *numbers.entry(name.to_owned()).or_insert(next);
            name.clone_into(&mut automaton.state(number)?.name);
            Ok(number)
        };
        let (head, steps) = text.split_at(text.find('(').unwrap_or(text.len()));
        for step in steps.split_inclusive(')').map(str::trim) {
            let inside = step.strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
            let words = Vec::from_iter(inside.unwrap_or("").split_whitespace());
            let [from, ref symbols @ .., to] = words[..] else {
                return Err(unexpected("a step such as (even 1 3 odd)", step));
            };
            if symbols.is_empty() {
                return Err(unexpected("digits between the two states of a step", step));
            }
            let (from, to) = (number_of(from, &mut automaton)?, number_of(to, &mut automaton)?);
            for &word in symbols {
                let value = word.parse().ok().filter(|value| shape.values().contains(value));
                if value.is_none() && word != "/" {
                    return Err(unexpected("a digit of the board, or /", word));
                }
                automaton.add_step(from, value, to)?;
            }
        }
        let words = Vec::from_iter(head.split_whitespace());
        let accept = words.iter().position(|&word| word == "accept");
        let accept = accept.ok_or("the word \"accept\" and its states are missing")?;
        for (place, name) in words.into_iter().enumerate().filter(|&(place, _)| place != accept) {
            let number = number_of(name, &mut automaton)?;
            let state = automaton.state(number)?;
            *(if place < accept { &mut state.is_start } else { &mut state.accepts }) = true;
        }
        Ok(automaton)
    }
}

/// States stand in the order of their names, so that the text does not depend on how they are numbered.
impl fmt::Display for Automaton {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rank = |name: &'_ str| (name.len(), name.to_owned());
        let mut states = Vec::from_iter(&self.states);
        states.sort_by_cached_key(|state| rank(&state.name));
        f.write_str(Automaton::FIRST_WORD)?;
        states
            .iter()
            .filter(|state| state.is_start)
            .try_for_each(|state| write!(f, " {}", state.name))?;
        f.write_str(" accept")?;
        states
            .iter()
            .filter(|state| state.accepts)
            .try_for_each(|state| write!(f, " {}", state.name))?;
        for state in states {
            let mut exits: BTreeMap<_, String> = BTreeMap::new();
            for &(symbol, to) in &state.steps {
                let word = symbol.map_or("/".into(), |value| value.to_string());
                exits.entry(rank(&self.states[to].name)).or_default().extend([" ", &word]);
            }
            exits
                .iter()
                .try_for_each(|((_, to), symbols)| write!(f, " ({}{symbols} {to})", state.name))?;
        }
        Ok(())
    }
}
