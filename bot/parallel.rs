//! Spreads pure work, such as drawing maps, over the machine's cores.
//!
//! Where no thread can be started, the calling one does it all.

use std::num::NonZero;
use std::panic::resume_unwind;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread::{self, Builder, Scope, ScopedJoinHandle};

/// As much as the main thread has.
pub const STACK: usize = 8 << 20;

/// Does `aside` on another thread while this one does `main`.
pub fn both<A: Send, M>(aside: impl Fn() -> A + Sync, main: impl FnOnce() -> M) -> (A, M) {
    thread::scope(|scope| {
        let helper = spawn(scope, &aside);
        let main = main();
        (helper.map_or_else(&aside, join), main)
    })
}

/// Applies `work` to each item, and keeps their order.
pub fn map<T: Sync, U: Send>(items: &[T], work: impl Fn(&T) -> U + Sync) -> Vec<U> {
    let next = AtomicUsize::new(0);
    let share = || {
        let taken = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        taken.map_while(|at| Some((at, work(items.get(at)?)))).collect::<Vec<_>>()
    };
    let threads = thread::available_parallelism().map_or(1, NonZero::get).min(items.len());
    let mut done = thread::scope(|scope| {
        let helpers: Vec<_> = (1..threads).filter_map(|_| spawn(scope, &share)).collect();
        let mut done = share();
        done.extend(helpers.into_iter().flat_map(join));
        done
    });
    done.sort_by_key(|&(at, _)| at);
    done.into_iter().map(|(_, result)| result).collect()
}

fn spawn<'scope, T: Send + 'scope>(
    scope: &'scope Scope<'scope, '_>,
    work: &'scope (impl Fn() -> T + Sync),
) -> Option<ScopedJoinHandle<'scope, T>> {
    make_room();
    let work = move || {
        make_room();
        work()
    };
    Builder::new().stack_size(STACK).spawn_scoped(scope, work).ok()
}

/// glibc grows a thread's heap a page at a time, and each step interrupts the other threads. A
/// large block that is freed untouched makes it grow the heap once, and costs no memory.
fn make_room() {
    let mut block = Vec::<u8>::new();
    block.try_reserve_exact(8 << 20).ok();
    std::hint::black_box(block);
}

fn join<T>(helper: ScopedJoinHandle<T>) -> T {
    helper.join().unwrap_or_else(|panic| resume_unwind(panic))
}

#[cfg(test)]
mod tests {
    #[test]
    fn results_keep_the_order_of_their_items() {
        let items: Vec<u32> = (0..500).collect();
        let doubled = super::map(&items, |item| {
            std::thread::yield_now();
            item * 2
        });
        assert!(doubled.into_iter().eq((0..1000).step_by(2)));
        assert_eq!(super::both(|| 1, || 2), (1, 2));
    }
}
