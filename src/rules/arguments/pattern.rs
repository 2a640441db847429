//! Regular expressions over digits. A figure stands for its value, and a letter for one from 10 up.

use std::iter::Peekable;
use std::str::Chars;

use super::unexpected;
use crate::grid::Shape;

const LONGEST: usize = 1000;
/// Of groups and repeats within each other.
const DEEPEST: usize = 12;
/// With its counted repeats spelled out.
const MOST_NODES: usize = 2000;

#[derive(Debug)]
pub(crate) struct Pattern {
    pub text: String,
    pub root: Node,
}

#[derive(Debug)]
pub(crate) enum Node {
    /// One digit with one of these values.
    Digit(Vec<i64>),
    Sequence(Vec<Node>),
    Choice(Vec<Node>),
    Repeat {
        node: Box<Node>,
        least: usize,
        most: Option<usize>,
    },
}

impl Pattern {
    pub fn parse(text: &str, shape: Shape) -> Result<Pattern, String> {
        if text.len() > LONGEST {
            return Err(format!("a pattern may have {LONGEST} characters, and no more"));
        }
        let mut parser = Parser { rest: text.chars().peekable(), shape };
        let root = parser.choice(0)?;
        if parser.rest.peek().is_some() {
            return Err(parser.fault("the end of the pattern"));
        }
        match root.depth_and_size() {
            // A group is a choice among sequences, and so two nodes deep.
            (depth, _) if depth > 2 * DEEPEST => Err(too_deep()),
            (_, size) if size > MOST_NODES => Err(format!(
                "with its repeats spelled out, the pattern passes the limit of {MOST_NODES} parts"
            )),
            _ => Ok(Pattern { text: if text.is_empty() { "()" } else { text }.into(), root }),
        }
    }
}

fn too_deep() -> String {
    format!("a pattern may nest {DEEPEST} groups and repeats, and no more")
}

impl Node {
    fn depth_and_size(&self) -> (usize, usize) {
        match self {
            Node::Digit(_) => (0, 1),
            Node::Sequence(nodes) | Node::Choice(nodes) => {
                nodes.iter().map(Node::depth_and_size).fold((1, 1), |(depth, size), (own, more)| {
                    (depth.max(own + 1), size.saturating_add(more))
                })
            }
            Node::Repeat { node, least, most } => {
                let (depth, size) = node.depth_and_size();
                (depth + 2, size.saturating_mul(most.unwrap_or(*least).saturating_add(1)))
            }
        }
    }
}

struct Parser<'a> {
    rest: Peekable<Chars<'a>>,
    shape: Shape,
}

impl Parser<'_> {
    fn takes(&mut self, symbol: char) -> bool {
        self.rest.next_if_eq(&symbol).is_some()
    }

    fn expect(&mut self, symbol: char) -> Result<(), String> {
        if self.takes(symbol) {
            Ok(())
        } else {
            Err(self.fault(&format!("{symbol} in the pattern")))
        }
    }

    fn fault(&self, expected: &str) -> String {
        unexpected(expected, &self.rest.clone().collect::<String>())
    }

    fn choice(&mut self, depth: usize) -> Result<Node, String> {
        if depth > DEEPEST {
            return Err(too_deep());
        }
        let mut choices = Vec::new();
        while choices.is_empty() || self.takes('|') {
            let mut nodes = Vec::new();
            while !matches!(self.rest.peek(), None | Some('|' | ')')) {
                let single = self.single(depth)?;
                nodes.push(self.repeated(single)?);
            }
            choices.push(Node::Sequence(nodes));
        }
        Ok(Node::Choice(choices))
    }

    fn single(&mut self, depth: usize) -> Result<Node, String> {
        let values = self.shape.values();
        if self.takes('(') {
            let group = self.choice(depth + 1)?;
            return self.expect(')').map(|()| group);
        } else if self.takes('.') {
            return Ok(Node::Digit(values.collect()));
        } else if !self.takes('[') {
            return Ok(Node::Digit(vec![self.value()?]));
        }
        let (is_negated, mut ranges) = (self.takes('^'), Vec::new());
        while ranges.is_empty() || !self.takes(']') {
            let first = self.value()?;
            let last = if self.takes('-') { self.value()? } else { first };
            if last < first {
                return Err(format!("the pattern has a range that falls from {first} to {last}"));
            }
            ranges.push(first..=last);
        }
        let is_meant = |value: &i64| ranges.iter().any(|range| range.contains(value)) != is_negated;
        Ok(Node::Digit(values.filter(is_meant).collect()))
    }

    fn value(&mut self) -> Result<i64, String> {
        let value = self.rest.peek().and_then(|symbol| symbol.to_digit(36)).map(i64::from);
        let value = value.filter(|value| self.shape.values().contains(value));
        let value = value.ok_or_else(|| self.fault("a digit of the board in the pattern"))?;
        self.rest.next();
        Ok(value)
    }

    fn repeated(&mut self, mut node: Node) -> Result<Node, String> {
        while let Some(mark) = self.rest.next_if(|mark| "*+?{".contains(*mark)) {
            let (least, most) = match mark {
                '*' => (0, None),
                '+' => (1, None),
                '?' => (0, Some(1)),
                _ => self.counts()?,
            };
            node = Node::Repeat { node: Box::new(node), least, most };
        }
        Ok(node)
    }

    /// What follows the brace of `{2}`, `{2,}` or `{2,4}`.
    fn counts(&mut self) -> Result<(usize, Option<usize>), String> {
        let least = self.count()?;
        let most = match self.takes(',') {
            true if self.rest.peek() == Some(&'}') => None,
            true => Some(self.count()?),
            false => Some(least),
        };
        self.expect('}')?;
        match most {
            Some(most) if most < least => {
                Err(format!("the pattern repeats at least {least} and at most {most} times"))
            }
            _ => Ok((least, most)),
        }
    }

    fn count(&mut self) -> Result<usize, String> {
        let figures: String =
            std::iter::from_fn(|| self.rest.next_if(char::is_ascii_digit)).collect();
        figures.parse().map_err(|_| self.fault("a number of repeats in the pattern"))
    }
}
