//! A plain bit set. Its memory starts zeroed, so pages that are never written cost nothing.

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Bits(Vec<u64>);

impl Bits {
    pub fn new(len: usize) -> Self {
        Self(vec![0; len.div_ceil(64)])
    }

    pub fn get(&self, index: usize) -> bool {
        self.0[index / 64] >> (index % 64) & 1 != 0
    }

    /// Sets a bit, and says whether it was clear.
    pub fn insert(&mut self, index: usize) -> bool {
        let was_clear = !self.get(index);
        self.0[index / 64] |= 1 << (index % 64);
        was_clear
    }

    /// Clears a bit, and says whether it was set.
    pub fn remove(&mut self, index: usize) -> bool {
        let was_set = self.get(index);
        self.0[index / 64] &= !(1 << (index % 64));
        was_set
    }

    /// The set bits, in rising order.
    pub fn ones(&self) -> impl Iterator<Item = usize> + '_ {
        self.0.iter().enumerate().flat_map(|(index, &word)| {
            let mut rest = word;
            std::iter::from_fn(move || {
                let bit = (rest != 0).then(|| index * 64 + rest.trailing_zeros() as usize);
                rest &= rest.wrapping_sub(1);
                bit
            })
        })
    }

    /// The first set bit, given that there is none before `from`.
    pub fn first_one(&self, from: usize) -> Option<usize> {
        let index = (from / 64..self.0.len()).find(|&index| self.0[index] != 0)?;
        Some(index * 64 + self.0[index].trailing_zeros() as usize)
    }

    /// The first clear bit, which may lie in the padding of the last word.
    pub fn first_zero(&self) -> Option<usize> {
        let index = self.0.iter().position(|&word| word != u64::MAX)?;
        Some(index * 64 + self.0[index].trailing_ones() as usize)
    }
}
