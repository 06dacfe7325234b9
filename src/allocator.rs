//! Tuning glibc's allocator, so that a replica's memory falls again after a peak.

/// By default glibc learns from one large block to keep the next, in the heap of whichever thread
/// asked. Checking a password takes 19 MB, so every thread of the blocking pool would end up
/// holding that much. Fixed thresholds stop the learning.
pub fn return_large_blocks() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    for threshold in [nix::libc::M_MMAP_THRESHOLD, nix::libc::M_TRIM_THRESHOLD] {
        #[allow(unsafe_code, reason = "no crate wraps this call")]
        // SAFETY: `mallopt` takes two integers, and no other thread has started.
        unsafe {
            nix::libc::mallopt(threshold, 4 << 20);
        }
    }
}
