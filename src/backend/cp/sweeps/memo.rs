//! What a diagram left of the candidates that it saw lately. A search shows it the same ones again and again.

const ENTRIES: usize = 512;

#[derive(Clone, Default)]
pub(super) struct Memo {
    /// Each entry is the words that went in, and then those that came out. It is empty until the first.
    entries: Vec<u16>,
}

impl Memo {
    /// The bytes that it takes for each cell of its diagram.
    pub const BYTES_FOR_A_CELL: usize = 2 * ENTRIES * size_of::<u16>();

    /// Narrows the words, none of which is 0, if it knows how. It says whether it did.
    pub fn recall(&mut self, words: &mut [u16]) -> bool {
        let (before, after) = self.entry(words);
        let is_known = before == words;
        if is_known {
            words.copy_from_slice(after);
        }
        is_known
    }

    pub fn note(&mut self, before: &[u16], after: &[u16]) {
        // A diagram leaves its own result as it is, and will be shown that next.
        for seen in [after, before] {
            let entry = self.entry(seen);
            entry.0.copy_from_slice(seen);
            entry.1.copy_from_slice(after);
        }
    }

    fn entry(&mut self, words: &[u16]) -> (&mut [u16], &mut [u16]) {
        let length = words.len();
        self.entries.resize(2 * length * ENTRIES, 0);
        let mix =
            |hash: u64, &word: &u16| (hash ^ u64::from(word)).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        let place = (words.iter().fold(0, mix) >> (u64::BITS - ENTRIES.ilog2())) as usize;
        self.entries[2 * length * place..][..2 * length].split_at_mut(length)
    }
}
