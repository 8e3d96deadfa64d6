use std::{
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
    time::Duration,
};

use mlua::{HookTriggers, Lua, VmState};

use super::platform::Instant;
use crate::Error;

/// How many instructions pass between two looks at the budget.
const STRIDE: u32 = 1000;

/// One instruction can copy a long string or sort a long list, so a loop of those would take hours
/// to run out. A call therefore also ends after this long, or longer under a higher limit.
const LEAST_TIME: Duration = Duration::from_secs(2);
const NANOS_PER_INSTRUCTION: u64 = 200;

/// The most time that one stride counts for, so that a debugger or a large level ends nothing.
const LONGEST_STRIDE: Duration = Duration::from_millis(500);

/// Lua itself allows about five times as many, and then takes many frames to describe the stack.
const MOST_NESTED_CALLS: usize = 100_000;

/// Counting the calls takes as long as there are calls, so it is done once in this many strides.
const STRIDES_PER_COUNT: u64 = 16;

/// The instructions that one call may take. Clones share the count.
#[derive(Clone)]
pub(super) struct Budget {
    limit: u64,
    began: Instant,
    meter: Arc<Meter>,
}

/// Times are nanoseconds.
#[derive(Default)]
struct Meter {
    spent: AtomicU64,
    /// What the library has allowed on top of the limit, for its own work.
    allowed: AtomicU64,
    strides: AtomicU64,
    taken: AtomicU64,
    /// When this call's last stride ended, or 0. Most calls are too short to read the clock at all.
    last_stride: AtomicU64,
}

impl Budget {
    pub(super) fn new(limit: u64) -> Self {
        // A short call may be the one in which a stride ends.
        Self { limit: limit.max(STRIDE.into()), began: Instant::now(), meter: Arc::default() }
    }

    pub(super) fn enforce(&self, lua: &Lua) -> mlua::Result<()> {
        let budget = self.clone();
        // Only the global hook follows the script into its coroutines.
        lua.set_global_hook(HookTriggers::new().every_nth_instruction(STRIDE), move |lua, _| {
            let Err(cause) = budget.stride(lua) else { return Ok(VmState::Continue) };
            // mlua adds the stack to a function's error, but not to a hook's.
            let traceback = lua.traceback(None, 0)?.to_string_lossy();
            Err(mlua::Error::CallbackError { traceback, cause: cause.into() })
        })
    }

    #[inline]
    pub(super) fn renew(&self) {
        let Meter { spent, allowed, strides, taken, last_stride } = &*self.meter;
        [spent, allowed, strides, taken, last_stride]
            .into_iter()
            .for_each(|count| count.store(0, Relaxed));
    }

    fn stride(&self, lua: &Lua) -> mlua::Result<()> {
        let strides = self.meter.strides.fetch_add(1, Relaxed) + 1;
        if strides.is_multiple_of(STRIDES_PER_COUNT)
            && lua.inspect_stack(MOST_NESTED_CALLS, |_| ()).is_some()
        {
            let problem = format!(
                "over the limit of {MOST_NESTED_CALLS} calls inside each other; endless recursion?"
            );
            return Err(Error::new(problem).into());
        }
        let now = self.began.elapsed().as_nanos() as u64;
        let last = self.meter.last_stride.swap(now, Relaxed);
        if last > 0 {
            self.meter.taken.fetch_add((now - last).min(LONGEST_STRIDE.as_nanos() as u64), Relaxed);
        }
        self.spend(STRIDE.into())
    }

    fn time_limit(&self) -> Duration {
        Duration::from_nanos(self.limit.saturating_mul(NANOS_PER_INSTRUCTION)).max(LEAST_TIME)
    }

    fn is_late(&self) -> bool {
        Duration::from_nanos(self.meter.taken.load(Relaxed)) > self.time_limit()
    }

    pub(super) fn left(&self) -> u64 {
        self.total().saturating_sub(self.meter.spent.load(Relaxed))
    }

    fn total(&self) -> u64 {
        self.limit.saturating_add(self.meter.allowed.load(Relaxed))
    }

    pub(super) fn allow(&self, instructions: u64) {
        let allowed = &self.meter.allowed;
        allowed.store(allowed.load(Relaxed).saturating_add(instructions), Relaxed);
    }

    pub(super) fn spend_on_search(&self, steps: u64) -> mlua::Result<()> {
        let cause = "this pattern backtracks too much, or is in an endless loop";
        self.spend(steps).map_err(|_| self.refusal(cause))
    }

    fn is_spent(&self) -> bool {
        self.meter.spent.load(Relaxed) > self.total() || self.is_late()
    }

    /// Once this has failed, it fails until the budget is renewed.
    pub(super) fn spend(&self, instructions: u64) -> mlua::Result<()> {
        let spent = &self.meter.spent;
        spent.store(spent.load(Relaxed).saturating_add(instructions), Relaxed);
        if self.is_spent() { Err(self.refusal("an endless loop?")) } else { Ok(()) }
    }

    fn refusal(&self, cause: &str) -> mlua::Error {
        let limit = match self.is_late() {
            true => format!("{} seconds", self.time_limit().as_secs_f32()),
            false => format!("{} instructions", self.limit),
        };
        Error::new(format!("over the limit of {limit} in one call; {cause}")).into()
    }
}
