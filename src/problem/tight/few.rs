//! A sum with few open terms, solved exactly: each digit that stays has partners that reach the total.

use super::word::Word;

/// With more open terms, nearly every digit within the bounds has partners.
pub(super) const MOST_OPEN: usize = 3;

#[derive(Clone, Copy)]
pub(super) struct Term<W> {
    pub digits: W,
    pub factor: i64,
}

/// The digits of two terms that reach a total of indexes.
#[inline(always)]
pub(super) fn of_two<W: Word>(
    [first, second]: [Term<W>; 2],
    must_differ: bool,
    total: i64,
) -> [W; 2] {
    let (mut own, mut other) = (W::EMPTY, W::EMPTY);
    if first.factor.abs() != 1 || second.factor.abs() != 1 {
        let mut untried = first.digits;
        while untried != W::EMPTY {
            let rest = total - first.factor * i64::from(untried.lowest());
            let (digit, partner) =
                (W::only(untried.lowest()), W::only(0).shifted(rest / second.factor));
            if rest % second.factor == 0
                && partner & second.digits != W::EMPTY
                && !(must_differ && partner == digit)
            {
                (own, other) = (own | digit, other | partner);
            }
            untried = untried.without_lowest();
        }
    } else if first.factor == second.factor {
        let total = total * first.factor;
        let half =
            if must_differ & (total % 2 == 0) { W::only(0).shifted(total / 2) } else { W::EMPTY };
        own = first.digits & second.digits.mirrored(total) & !half;
        other = own.mirrored(total);
    } else if !(must_differ && total == 0) {
        let step = total * first.factor;
        own = first.digits & second.digits.shifted(step);
        other = own.shifted(-step);
    }
    [own, other]
}

/// The same for three. `must_differ` speaks of the two terms that are not at that place.
#[inline(always)]
pub(super) fn of_three<W: Word>(terms: [Term<W>; 3], must_differ: [bool; 3], total: i64) -> [W; 3] {
    let (mut kept, mut untried) = ([W::EMPTY; 3], terms[0].digits);
    while untried != W::EMPTY {
        let (digit, mut others) = (W::only(untried.lowest()), [terms[1], terms[2]]);
        others[0].digits = others[0].digits & !if must_differ[2] { digit } else { W::EMPTY };
        others[1].digits = others[1].digits & !if must_differ[1] { digit } else { W::EMPTY };
        let rest = total - terms[0].factor * i64::from(untried.lowest());
        let [second, third] = of_two(others, must_differ[0], rest);
        kept[0] = kept[0] | if second == W::EMPTY { W::EMPTY } else { digit };
        (kept[1], kept[2]) = (kept[1] | second, kept[2] | third);
        untried = untried.without_lowest();
    }
    kept
}
