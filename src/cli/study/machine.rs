//! What the operating system says of the processor and of memory.

fn field(file: &str, name: &str) -> Option<String> {
    let text = std::fs::read_to_string(file).ok()?;
    let mut fields = text.lines().filter_map(|line| line.split_once(':'));
    fields.find(|(key, _)| key.trim() == name).map(|(_, value)| value.trim().into())
}

pub fn cpu() -> String {
    field("/proc/cpuinfo", "model name").unwrap_or_else(|| std::env::consts::ARCH.into())
}

/// In bytes: the most that this process has held at once, or any that it started.
#[cfg(unix)]
pub fn peak_memory() -> Option<u64> {
    use nix::sys::resource::{UsageWho, getrusage};
    let unit = if cfg!(target_os = "macos") { 1 } else { 1024 };
    let peak = |who| Some(getrusage(who).ok()?.max_rss() as u64 * unit);
    // On Linux, getrusage would count the parent's memory from before the exec.
    let own = field("/proc/self/status", "VmHWM")
        .and_then(|text| text.strip_suffix(" kB")?.parse::<u64>().ok());
    own.map(|kilobytes| kilobytes * 1024)
        .or_else(|| peak(UsageWho::RUSAGE_SELF))
        .max(peak(UsageWho::RUSAGE_CHILDREN))
}

/// Makes allocations past this many bytes fail, here and in every child, without a core file.
#[cfg(unix)]
pub fn cap_memory(bytes: u64) {
    use nix::sys::resource::{Resource, setrlimit};
    // Either fails only under a lower cap.
    let _ = setrlimit(Resource::RLIMIT_DATA, bytes, bytes);
    let _ = setrlimit(Resource::RLIMIT_CORE, 0, 0);
}

#[cfg(not(unix))]
pub fn peak_memory() -> Option<u64> {
    None
}

#[cfg(not(unix))]
pub fn cap_memory(_: u64) {}
