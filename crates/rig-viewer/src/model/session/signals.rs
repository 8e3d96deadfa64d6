//! Sending signals, in play mode or to a running game.

use anyhow::{Context, Result};
use rig_core::{Data, Name, Value};

use super::Session;

impl Session {
    /// Those that the policy handles, each with what the scenario or the game last sent with it.
    pub(crate) fn signals(&self) -> Vec<(Name, Data)> {
        let Some(run) = &self.run else { return Vec::new() };
        let sent = &self.live.as_ref().map_or(&run.history, |live| &live.history).signals;
        let with_data = |name: &Name| (name.clone(), sent.get(name).cloned().unwrap_or_default());
        run.signals.iter().map(with_data).collect()
    }

    pub(crate) fn send(&mut self, name: Name, data: Data) {
        if let Some(live) = &self.live {
            live.send(name, data);
        } else if let Some(play) = self.play_mut() {
            play.send(name, data);
        }
    }

    /// Sends one such as `hit damage=12 by=boss`.
    pub(crate) fn send_typed(&mut self, text: &str) -> Result<()> {
        let words = shlex::split(text).context("a quotation mark is not closed")?;
        let (name, entries) = words.split_first().context("type a signal's name")?;
        let mut data = Data::new();
        for entry in entries {
            let pair = entry.split_once('=').filter(|(key, _)| !key.is_empty());
            let (key, value) =
                pair.with_context(|| format!("expected KEY=VALUE, got {entry:?}"))?;
            data.set(key.to_owned(), self.value(value));
        }
        self.send(name.clone().into(), data);
        Ok(())
    }

    fn value(&self, text: &str) -> Value {
        let number = text.parse::<f64>().ok().filter(|number| number.is_finite());
        let subject = self.moment().and_then(|now| now.parts.iter().find(|it| it.name == text));
        (number.map(Value::from))
            .or(text.parse::<bool>().ok().map(Value::from))
            .or(subject.map(|subject| subject.id.into()))
            .unwrap_or_else(|| text.to_owned().into())
    }
}
