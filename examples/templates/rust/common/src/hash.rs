//! A quick hash, which is the same on every machine.

pub fn mix(value: u64) -> u64 {
    let product = value.wrapping_mul(0x9e37_79b9_7f4a_7c15);
    product ^ product >> 32
}

/// The length of `bytes` is a multiple of 8.
pub fn hash_of(bytes: &[i8]) -> u64 {
    let word_of = |eight: &[i8]| u64::from_le_bytes(std::array::from_fn(|at| eight[at] as u8));
    bytes.chunks_exact(8).fold(0, |hash, eight| mix(hash ^ word_of(eight)))
}
