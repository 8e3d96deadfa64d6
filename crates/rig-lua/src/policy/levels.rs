//! Going to another level's policy, and back to the last one's after a rollback.

use std::{
    mem,
    sync::{Arc, Weak},
};

use rig_core::{LoadKind, Rig, Source};

use super::{Policy, reload::CHECKED};

/// A game that keeps a clone from every level must not keep every level's Lua state too.
const MOST_KEPT: usize = 4;

/// The policies of other levels that a clone of the rig may yet come back to.
#[derive(Default)]
pub(super) struct Levels {
    others: Vec<Policy>,
    /// The versions of this level's policy that reloads have replaced.
    replaced: Vec<Weak<Source>>,
}

impl Levels {
    /// Has these follow a reload of the policy whose `source` that was.
    pub(super) fn reloaded(&mut self, source: &Arc<Source>) -> Self {
        self.replaced.retain(|source| source.strong_count() > 0);
        self.replaced.push(Arc::downgrade(source));
        mem::take(self)
    }
}

impl Policy {
    /// Becomes `next`, and [starts its level](Rig::start_level) on `rig`. Nothing is left of the last
    /// level, or of `cam.state`. From then on it watches what `next` did, if anything.
    ///
    /// If it is then lent a clone of the rig from before, it becomes that level's policy again.
    ///
    /// ```
    /// let text = "local far = rig.tunable('level', 'cave') == 'cave' and 50 or 900
    ///             return rig.policy { bounds = { x = { 0, far } }, shots = { main = {} } }";
    /// let load = |level| rig_lua::Policy::loader().set_text("level", level).load_source("camera.lua", text);
    /// let mut policy = load("cave")?;
    /// let mut rig = policy.rig();
    /// policy.start_level(load("desert")?, &mut rig);
    /// assert_eq!(rig.bounds().max.x, 900.0);
    /// # Ok::<(), rig_lua::Error>(())
    /// ```
    pub fn start_level(&mut self, next: Self, rig: &mut Rig) {
        rig.as_one_call(next.call(LoadKind::Level), |rig| {
            rig.start_level(next.config.setup.clone()).expect(CHECKED);
            next.claim(rig);
        });
        self.change_level(next);
    }

    /// Becomes the policy of the level that `rig` is on, if that is another one.
    pub(super) fn return_to_level_of(&mut self, rig: &Rig) {
        let steered = |policy: &Self| {
            let mut sources = policy
                .levels
                .replaced
                .iter()
                .map(Weak::as_ptr)
                .chain([Arc::as_ptr(&policy.source)]);
            rig.source().is_some_and(|source| sources.any(|it| it == Arc::as_ptr(source)))
        };
        if let Some(place) = self.levels.others.iter().position(steered) {
            let earlier = self.levels.others.remove(place);
            self.change_level(earlier);
        }
    }

    fn change_level(&mut self, next: Self) {
        let mut last = self.swap_for(next);
        let others = &mut self.levels.others;
        others.append(&mut last.levels.others);
        others.push(last);
        others.retain(|it| {
            Arc::strong_count(&it.source) > 1
                || it.levels.replaced.iter().any(|it| it.strong_count() > 0)
        });
        others.drain(..others.len().saturating_sub(MOST_KEPT));
    }
}
