//! Keeps glibc's allocator from reserving 64 MiB of addresses for each of the daemon's threads.
//!
//! Under a limit such as `ulimit -v`, a thread that is refused its arena asks again at every
//! allocation, and a large mail then takes minutes. Fewer arenas also hold less idle memory.

use std::env;
use std::os::unix::process::CommandExt;
use std::process::Command;

const SETTING: &str = "MALLOC_ARENA_MAX";

/// glibc reads the setting only at the start, so this process begins again in place. If it
/// cannot, it goes on as it is.
pub fn limit() {
    if cfg!(target_env = "gnu")
        && env::var_os(SETTING).is_none()
        && let Ok(program) = env::current_exe()
    {
        let mut arguments = env::args_os();
        let name = arguments.next().unwrap_or_default();
        let error = Command::new(program).arg0(name).args(arguments).env(SETTING, "2").exec();
        tracing::warn!("cannot start again with {SETTING} set: {error}");
    }
}
