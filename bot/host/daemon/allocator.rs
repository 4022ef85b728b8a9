//! Sets glibc's allocator up for a process that runs for months.

use std::env;
use std::os::unix::process::CommandExt;
use std::process::Command;

const SETTINGS: [(&str, &str); 2] = [
    // Each arena reserves 64 MiB of addresses. Under a limit such as `ulimit -v`, a thread that is
    // refused its own asks again at every allocation, and a large mail then takes minutes.
    ("MALLOC_ARENA_MAX", "2"),
    // Left alone, this rises to the size of a map, and that much freed memory is then kept.
    ("MALLOC_MMAP_THRESHOLD_", "131072"),
];

/// glibc reads its settings only at the start, so this process begins again in place with those
/// that the host has not set. If it cannot, it goes on as it is.
pub fn tune() {
    let unset: Vec<_> =
        SETTINGS.into_iter().filter(|(name, _)| env::var_os(name).is_none()).collect();
    if cfg!(target_env = "gnu")
        && !unset.is_empty()
        && let Ok(program) = env::current_exe()
    {
        let mut arguments = env::args_os();
        let name = arguments.next().unwrap_or_default();
        let error = Command::new(program).arg0(name).args(arguments).envs(unset).exec();
        tracing::warn!("cannot start again with the allocator's settings: {error}");
    }
}
