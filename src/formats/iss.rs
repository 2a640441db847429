//! What reading and writing the strings of Interactive Sudoku Solver have in common: its boxes and its packed codes.

use crate::grid::Shape;
use crate::rules::Automaton;

/// Base 64 for links.
const SYMBOLS: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
/// How an automaton lists the steps of a state: counted, or under a mask of their symbols.
const COUNTED: usize = 0;
const MASKED: usize = 1;
/// In the header of an automaton, a number of symbols or of bits takes so many bits.
const FIELD: u32 = 4;

/// The rows and columns of the boxes that have so many cells there: as square as can be, and wide if they can.
pub(super) fn boxes((rows, columns): (usize, usize), size: usize) -> Option<(usize, usize)> {
    let short_sides = (2..=size.isqrt()).rev().filter(|&side| size.is_multiple_of(side));
    let mut boxes = short_sides.flat_map(|side| [(side, size / side), (size / side, side)]);
    boxes.find(|&(height, width)| rows.is_multiple_of(height) && columns.is_multiple_of(width))
}

/// The name of each cell in a group of so many extra ones. A cell that is alone has no number.
pub(super) fn extra_names(prefix: &str, count: usize) -> impl Iterator<Item = String> {
    (1..=count)
        .map(move |number| if count == 1 { prefix.into() } else { format!("{prefix}{number}") })
}

/// In a set, each symbol holds six members from its lowest bit. In bytes, it holds them from its highest.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Packing {
    Set,
    Bytes,
}

impl Packing {
    fn shifts(self) -> impl Iterator<Item = usize> {
        (0..6).map(move |place| if self == Packing::Set { place } else { 5 - place })
    }

    pub fn unpack(self, code: &str) -> Option<Vec<bool>> {
        let mut bits = Vec::new();
        for symbol in code.trim_end_matches('=').bytes() {
            let sextet = SYMBOLS.iter().position(|&own| own == symbol)?;
            bits.extend(self.shifts().map(|shift| sextet >> shift & 1 == 1));
        }
        bits.truncate(if self == Packing::Bytes { bits.len() / 8 * 8 } else { bits.len() });
        Some(bits)
    }

    pub fn pack(self, mut bits: Vec<bool>) -> String {
        match self {
            Packing::Set => while bits.pop_if(|bit| !*bit).is_some() {},
            Packing::Bytes => bits.resize(bits.len().next_multiple_of(8), false),
        }
        let sextet = |bits: &[bool]| {
            bits.iter()
                .zip(self.shifts())
                .map(|(&bit, shift)| usize::from(bit) << shift)
                .sum::<usize>()
        };
        bits.chunks(6).map(|bits| char::from(SYMBOLS[sextet(bits)])).collect()
    }
}

fn number_of(bits: &[bool]) -> usize {
    bits.iter().fold(0, |number, &bit| number << 1 | usize::from(bit))
}

fn bits_of(number: usize, width: u32) -> impl Iterator<Item = bool> {
    (0..width).rev().map(move |shift| number >> shift & 1 == 1)
}

fn width_of(number: usize) -> u32 {
    usize::BITS - number.leading_zeros()
}

pub(super) fn unpack_text(code: &str) -> Option<String> {
    String::from_utf8(
        Packing::Bytes.unpack(code)?.chunks(8).map(|byte| number_of(byte) as u8).collect(),
    )
    .ok()
}

pub(super) fn pack_text(text: &str) -> String {
    Packing::Bytes.pack(text.bytes().flat_map(|byte| bits_of(byte.into(), 8)).collect())
}

/// Its symbols are the digits in order, and then the break between segments, which is left out unless it `has_breaks`.
pub(super) fn unpack_automaton(
    code: &str,
    shape: Shape,
    has_breaks: bool,
) -> Result<Automaton, String> {
    const GARBLED: &str = "its automaton is cut short or garbled";
    let (mut automaton, bits) = (Automaton::default(), Packing::Bytes.unpack(code).ok_or(GARBLED)?);
    if code.is_empty() {
        return Ok(automaton);
    }
    let mut rest = &bits[..];
    let take = |rest: &mut &[bool], width: u32| {
        rest.split_off(..width as usize).map(number_of).ok_or(GARBLED)
    };
    let form = take(&mut rest, 2)?;
    let (state_width, symbols) = (take(&mut rest, FIELD)? as u32 + 1, take(&mut rest, FIELD)? + 1);
    let (starts, accepting) = (take(&mut rest, state_width)?, take(&mut rest, state_width)?);
    // The states that start come first, and then the others that accept.
    for number in (0..starts).rev() {
        let state = automaton.state(number)?;
        (state.is_start, state.accepts) = (true, take(&mut rest, 1)? == 1);
    }
    for number in starts..starts + accepting {
        automaton.state(number)?.accepts = true;
    }
    let head_width = match form {
        COUNTED => take(&mut rest, FIELD)? as u32,
        MASKED => symbols as u32,
        _ => return Err(GARBLED.into()),
    };
    for from in (0..).take_while(|_| head_width > 0) {
        let Ok(head) = take(&mut rest, head_width) else { break };
        for step in (0..if form == COUNTED { head } else { symbols })
            .filter(|step| form == COUNTED || head >> step & 1 == 1)
        {
            let symbol =
                if form == COUNTED { take(&mut rest, width_of(symbols - 1))? } else { step };
            let (to, value) = (take(&mut rest, state_width)?, shape.values().nth(symbol));
            if value.is_some() || has_breaks && symbol == shape.digit_count() {
                automaton.add_step(from, value, to)?;
            }
        }
    }
    if rest.contains(&true) { Err(GARBLED.into()) } else { Ok(automaton) }
}

/// `None` if it is past what the code can hold.
pub(super) fn pack_automaton(automaton: &Automaton, shape: Shape) -> Option<String> {
    let states = &automaton.states;
    let mut order = Vec::from_iter(0..states.len());
    order.sort_by_key(|&state| {
        (!states[state].is_start, !states[state].is_start && !states[state].accepts)
    });
    let mut numbers = vec![0; states.len()];
    order.iter().enumerate().for_each(|(number, &state)| numbers[state] = number);
    let starts = states.iter().filter(|state| state.is_start).count();
    let accepting = states.iter().filter(|state| state.accepts && !state.is_start).count();
    let symbols = shape.digit_count() + usize::from(automaton.has_breaks());
    let (state_width, count_width) =
        (width_of(states.len()), states.iter().map(|state| width_of(state.steps.len())).max());
    let Some(count_width) = count_width.filter(|_| starts > 0) else { return Some(String::new()) };
    if symbols > 1 << FIELD || count_width >= 1 << FIELD || starts > 30 {
        return None;
    }
    let mut fields = vec![
        (COUNTED, 2),
        (state_width as usize - 1, FIELD),
        (symbols - 1, FIELD),
        (starts, state_width),
        (accepting, state_width),
    ];
    fields.extend(order[..starts].iter().rev().map(|&state| (states[state].accepts.into(), 1)));
    fields.push((count_width as usize, FIELD));
    for steps in order.iter().map(|&state| &states[state].steps) {
        fields.push((steps.len(), count_width));
        for &(value, to) in steps {
            let symbol = value
                .map_or(shape.digit_count(), |value| (value - shape.values().start()) as usize);
            fields.extend([(symbol, width_of(symbols - 1)), (numbers[to], state_width)]);
        }
    }
    Some(
        Packing::Bytes
            .pack(fields.into_iter().flat_map(|(number, width)| bits_of(number, width)).collect()),
    )
}
