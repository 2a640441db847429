//! What a technique is made of. Each has a line in the table of `mod.rs`.

use super::board::Board;
use super::{Step, Technique};

/// How to find the steps of a technique, and how to tell one.
#[derive(Clone, Copy)]
pub(super) struct Finder {
    pub find: fn(&Board, Technique) -> Option<Step>,
    /// Words a step's reason from its data alone.
    pub tell: fn(&Step) -> String,
    /// Whether it is sound only for a puzzle with one solution.
    pub assumes_uniqueness: bool,
    /// Whether it is a pattern with a name of its own, to be taken before a chain that is as hard.
    pub wins_ties: bool,
}

impl Finder {
    pub const fn new(
        find: fn(&Board, Technique) -> Option<Step>,
        tell: fn(&Step) -> String,
    ) -> Finder {
        Finder { find, tell, assumes_uniqueness: false, wins_ties: false }
    }
}

macro_rules! techniques {
    ($($variant:ident $name:literal $tenths:literal $summary:literal $finder:expr,)*) => {
        /// A kind of deduction. It prints as its name.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Technique {
            $(#[doc = $summary] $variant,)*
        }

        impl Technique {
            /// Every technique, the easiest first.
            pub const ALL: &[Technique] = &[$(Technique::$variant),*];

            /// Its name, such as `x-wing`.
            pub fn name(self) -> &'static str {
                match self { $(Technique::$variant => $name,)* }
            }

            /// What it looks for, in a line.
            pub fn summary(self) -> &'static str {
                match self { $(Technique::$variant => $summary,)* }
            }

            /// The rating of its easiest form.
            pub fn least_rating(self) -> Rating {
                match self { $(Technique::$variant => Rating($tenths),)* }
            }

            fn finder(self) -> Finder {
                match self { $(Technique::$variant => $finder,)* }
            }
        }
    };
}

pub(super) use techniques;

impl std::fmt::Display for Technique {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(self.name())
    }
}
