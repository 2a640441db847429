//! Rules on single cells, and on groups of cells in any order.

pub(crate) mod contains;
pub(crate) mod count_distinct;
pub(crate) mod counting_circles;
pub(crate) mod equal_sum;
pub(crate) mod equality_cage;
pub(crate) mod index;
pub(crate) mod multi_sum_cage;
pub(crate) mod one_of;
pub(crate) mod rellik_cage;
pub(crate) mod same_values;
pub(crate) mod value_index;
pub(crate) mod weighted_sum;

use crate::rules::built_in::Kind;

pub(super) const KINDS: &[Kind] = &[
    one_of::ONE_OF,
    contains::QUADRUPLE,
    contains::CONTAINS,
    contains::CONTAINS_EXACTLY,
    contains::LOOK_AND_SAY,
    index::COLUMN_INDEX,
    index::ROW_INDEX,
    index::BOX_INDEX,
    value_index::VALUE_INDEX,
    counting_circles::COUNTING_CIRCLES,
    count_distinct::COUNT_DISTINCT,
    same_values::SAME_VALUES,
    equal_sum::EQUAL_SUM,
    weighted_sum::WEIGHTED_SUM,
    equality_cage::EQUALITY_CAGE,
    rellik_cage::RELLIK_CAGE,
    multi_sum_cage::MULTI_SUM_CAGE,
];
