//! The processor time that the process's control group allows, as in a container.
//!
//! The standard library reads this too, but tells only the lesser of it and the calling thread's cores.

use std::fs::read_to_string;
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// In whole cores, at least 1. It is `usize::MAX` if there is no quota.
pub fn cores_in_quota() -> usize {
    static KNOWN: AtomicUsize = AtomicUsize::new(0);
    if KNOWN.load(Relaxed) == 0 {
        let groups = read_to_string("/proc/self/cgroup").unwrap_or_default();
        let read = |file: &Path| read_to_string(Path::new("/sys/fs/cgroup").join(file)).ok();
        KNOWN.store(least_quota(&groups, read).unwrap_or(usize::MAX), Relaxed);
    }
    KNOWN.load(Relaxed)
}

/// Each line of `groups` is `number:controllers:/path`, with no controllers in version 2. A parent's quota counts too.
fn least_quota(groups: &str, read: impl Fn(&Path) -> Option<String>) -> Option<usize> {
    let cores = |time: &str, period: &str| time.trim().parse::<usize>().ok()?.checked_div(period.trim().parse().ok()?);
    let version_2 = |group: &Path| read(&group.join("cpu.max"))?.split_once(' ').and_then(|(a, b)| cores(a, b));
    let version_1 = |group: &Path| {
        let [time, period] =
            ["cpu.cfs_quota_us", "cpu.cfs_period_us"].map(|file| read(&Path::new("cpu").join(group).join(file)));
        cores(&time?, &period?)
    };
    let of_line = |line: &str| {
        let (controllers, group) = line.split_once(':')?.1.split_once(":/")?;
        let groups = Path::new(group).ancestors();
        match controllers {
            "" => groups.filter_map(version_2).min(),
            _ if controllers.split(',').any(|name| name == "cpu") => groups.filter_map(version_1).min(),
            _ => None,
        }
    };
    groups.lines().filter_map(of_line).min().map(|cores| cores.max(1))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn quota(groups: &str, files: &[(&str, &str)]) -> Option<usize> {
        least_quota(groups, |path| files.iter().find(|file| path == Path::new(file.0)).map(|file| file.1.to_owned()))
    }

    #[test]
    fn the_quota_is_the_least_of_a_group_and_its_parents() {
        let nested = [("a/b/cpu.max", "max 100000\n"), ("a/cpu.max", "350000 100000\n"), ("cpu.max", "800 100\n")];
        assert_eq!(quota("0::/a/b\n", &nested), Some(3));
        assert_eq!(quota("0::/a/b\n", &nested[..1]), None);
        assert_eq!(quota("0::/\n", &[("cpu.max", "50000 100000\n")]), Some(1));
        let old = |time| [("cpu/cpu.cfs_quota_us", time), ("cpu/cpu.cfs_period_us", "100000\n")];
        assert_eq!(quota("5:cpuset:/\n4:cpu,cpuacct:/box\n", &old("200000\n")), Some(2));
        assert_eq!(quota("4:cpu,cpuacct:/box\n", &old("-1\n")), None);
    }
}
