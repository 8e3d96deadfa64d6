use rig_core::{Name, Select, Sides, Trigger};

use super::{Node, Required, forms};
use crate::{
    error::Result,
    hooks::Hook,
    schema::{Kind, table},
};

table! {
    TriggerKeys "Trigger": builds Trigger {
        /// What its events are called.
        name: Required<Name>;
        /// Whom it reports on.
        watch: Select, default "everyone" => Trigger::watch;
        /// From the screen's centre, where 1 is the edge.
        size: Sides, default "`1`";
        /// Whether those who are outside are left out of the framing until they are back.
        drop: bool, default "`false`" => Trigger::drops;
        /// Called when a subject's centre comes in.
        on_enter: SubjectHook;
        /// Called when it goes out, or appears outside.
        on_exit: SubjectHook;
    }
}

/// A trigger and its functions.
pub(crate) struct Scripted {
    pub name: Name,
    pub trigger: Trigger,
    pub on_enter: Option<Hook>,
    pub on_exit: Option<Hook>,
}

forms! {
    Scripted: Kind::new("rig.Trigger", "[a trigger](#triggers)").table(TriggerKeys::TABLE), trigger;
    SubjectHook -> Hook: Kind::new("fun(cam: rig.Cam, subject: rig.Subject)", "`function(cam, subject)`"), Node::hook;
}

fn trigger(node: &Node) -> Result<Scripted> {
    let fields = &node.fields(TriggerKeys::KEYS)?;
    let name = TriggerKeys::name(fields)?;
    let trigger = TriggerKeys::apply(
        fields,
        Trigger::new(&name, TriggerKeys::size(fields)?.unwrap_or_default()),
    )?;
    let (on_enter, on_exit) = (TriggerKeys::on_enter(fields)?, TriggerKeys::on_exit(fields)?);
    Ok(Scripted { name, trigger, on_enter, on_exit })
}
