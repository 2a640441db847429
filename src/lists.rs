//! Many short lists in two allocations.

/// A list of lists, stored end to end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Lists<T> {
    entries: Vec<T>,
    /// List `i` is `entries[bounds[i]..bounds[i + 1]]`.
    bounds: Vec<usize>,
}

impl<T> Default for Lists<T> {
    fn default() -> Self {
        Lists { entries: Vec::new(), bounds: vec![0] }
    }
}

impl<T> Lists<T> {
    #[inline]
    pub fn push(&mut self, list: impl IntoIterator<Item = T>) {
        self.entries.extend(list);
        self.bounds.push(self.entries.len());
    }

    pub fn clear(&mut self) {
        self.entries.clear();
        self.bounds.truncate(1);
    }

    pub fn len(&self) -> usize {
        self.bounds.len() - 1
    }

    pub fn entry_count(&self) -> usize {
        self.entries.len()
    }

    /// All the lists, end to end.
    #[inline]
    pub fn entries(&self) -> &[T] {
        &self.entries
    }

    #[inline]
    pub fn get(&self, index: usize) -> &[T] {
        &self.entries[self.bounds[index]..self.bounds[index + 1]]
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = &[T]> + Clone {
        self.bounds.windows(2).map(|ends| &self.entries[ends[0]..ends[1]])
    }
}

impl<T: Clone + Default> Lists<T> {
    /// Sorts `(list, entry)` pairs into `count` lists, keeping their order within each.
    pub fn grouped(count: usize, pairs: impl Iterator<Item = (usize, T)> + Clone) -> Self {
        let mut bounds = vec![0; count + 1];
        pairs.clone().for_each(|(list, _)| bounds[list + 1] += 1);
        for list in 0..count {
            bounds[list + 1] += bounds[list];
        }
        let mut next = bounds.clone();
        let mut entries = vec![T::default(); bounds[count]];
        pairs.for_each(|(list, entry)| {
            entries[next[list]] = entry;
            next[list] += 1;
        });
        Lists { entries, bounds }
    }
}

impl Lists<usize> {
    /// For each value below `count`, the lists that hold it.
    pub fn transposed(&self, count: usize) -> Lists<usize> {
        let lists = self.iter().enumerate();
        Lists::grouped(
            count,
            lists.flat_map(|(list, values)| values.iter().map(move |&value| (value, list))),
        )
    }
}
