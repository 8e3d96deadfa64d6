//! Zones and locks, in play.

use alloc::{sync::Arc, vec::Vec};
use core::borrow::Borrow;

use glam::Vec2;

use super::Rig;
use crate::{
    Blend, Call, Error, Event, Id, Name, Zone,
    camera::Continuity,
    config::Config,
    config::{Place, ShotSelection},
    layout::Seat,
    setup::Range,
};

impl Rig {
    /// The zone that selected the [shot](Self::shot), if one did.
    pub fn zone(&self) -> Option<&Name> {
        self.zone_name(&self.cameras[0].shot().selection)
    }

    pub(super) fn zone_name(&self, selection: &ShotSelection) -> Option<&Name> {
        self.config.zone_of(selection).map(|entry| &entry.zone.name)
    }

    /// The names of the setup's zones and of those added since, oldest first.
    pub fn zones(&self) -> impl Iterator<Item = &Name> {
        self.config.zones.named.entries.values().map(|entry| &entry.zone.name)
    }

    /// Adds a zone, or replaces the one of that name. It outlives a [reload](Self::reload).
    pub fn add_zone(&mut self, zone: Zone) -> Result<(), Error> {
        self.config.setup.check_zone(&zone)?;
        self.config.zones.add(zone.clone(), &self.config.setup)?;
        self.messages.note(|| Call::AddZone(zone.into()));
        self.retune(self.config.setup.blend);
        Ok(())
    }

    /// Removes a zone, raising an exit for everyone in it. Returns whether there was one.
    pub fn remove_zone(&mut self, name: &str) -> bool {
        self.change(Continuity::NewCast);
        self.messages.note(|| Call::RemoveZone(Name::new(name)));
        let zones = &mut self.config.zones.named;
        let key = zones.find(name).map(|(key, _)| key);
        key.map(|key| Arc::make_mut(zones).remove(key)).is_some()
    }

    /// Switches a zone on or off. Nobody is in a zone that is off.
    pub fn enable_zone(&mut self, name: &str, enabled: bool) -> Result<(), Error> {
        let key = self.find_zone(name)?.key;
        let zones = &mut self.config.zones.named;
        if zones.entries[&key].enabled != enabled {
            Arc::make_mut(zones).entries.entry(key).and_modify(|entry| entry.enabled = enabled);
            self.messages.note(|| Call::EnableZone(Name::new(name), enabled));
        }
        Ok(())
    }

    /// Gives the zones that belong to the game's own things, such as an ECS's entities. Each comes
    /// with its host's id and the position that its area is measured from.
    ///
    /// Call it before each step with all of them: one that is left out is removed. A host that is
    /// also a subject [carries](Zone::attach) its zone. Names need not differ. A zone that cannot
    /// be used raises a [`BadInput`](crate::EventKind::BadInput) event and does nothing.
    pub fn host_zones(&mut self, zones: impl IntoIterator<Item = (Id, impl Borrow<Zone>, Vec2)>) {
        let mut changes = Vec::new();
        for (host, zone, position) in zones {
            let is_unchanged = self.config.zones.meet(host, zone.borrow(), &self.config.setup);
            if Range::check_point("", position).is_err() {
                let fault = "a zone's position that is NaN, infinite or past 1e12";
                self.emit(Event::bad_input(fault).with_subject(host));
            } else if is_unchanged {
                _ = self.move_zone(host, position);
            } else {
                changes.push((host, zone.borrow().clone(), position));
            }
        }
        // Keys break ties, so they must not depend on the order of the input.
        changes.sort_by_key(|(host, ..)| *host);
        changes.dedup_by_key(|(host, ..)| *host);
        self.config.zones.take_unmet().into_iter().for_each(|host| self.drop_zone(host));
        for (host, zone, position) in changes {
            if self.host_zone(host, &zone, position).is_err() {
                return self
                    .emit(Event::bad_input("over the limit of 100,000 zones").with_subject(host));
            }
        }
    }

    pub(super) fn host_zone(&mut self, host: Id, zone: &Zone, position: Vec2) -> Result<(), Error> {
        Range::check_point("position", position)?;
        let Config { zones, setup, .. } = &mut self.config;
        if zones.host(host, zone, position, setup, &mut self.messages.events)? {
            self.retune(self.config.setup.blend);
        }
        self.messages.note(|| Call::HostZone(host, zone.clone().into(), position));
        Ok(())
    }

    pub(super) fn move_zone(&mut self, host: Id, position: Vec2) -> Result<(), Error> {
        Range::check_point("position", position)?;
        if self.config.zones.move_hosted(host, position) {
            self.messages.note(|| Call::MoveZone(host, position));
        }
        Ok(())
    }

    pub(super) fn drop_zone(&mut self, host: Id) {
        self.config.zones.drop_hosted(host);
        self.messages.note(|| Call::DropZone(host));
    }

    /// Keeps the shot and zone that are in play, whatever the zones say, until
    /// [`unlock`](Self::unlock).
    pub fn lock(&mut self) {
        self.messages.note(|| Call::Lock);
        for Seat { chooser, .. } in &mut self.layout.seats {
            chooser.lock.get_or_insert_with(|| self.config.selection_at(chooser.place));
        }
    }

    /// As [`Self::lock`], but on this shot. It keeps the zone in play if it is that zone's shot, or
    /// if it aims at, fits or is confined to its zone.
    pub fn lock_shot(&mut self, shot: &str, blend: impl Into<Option<Blend>>) -> Result<(), Error> {
        let shot = self.config.setup.find_shot("shot", shot)?;
        let blend = self.request(blend.into())?;
        self.messages.note(|| Call::LockShot(shot.clone(), blend));
        for Seat { chooser, .. } in &mut self.layout.seats {
            chooser.lock = Some(chooser.select(shot.clone(), &self.config));
        }
        Ok(())
    }

    /// As [`Self::lock`], but on this zone and its shot, whether or not anyone is in it.
    pub fn lock_zone(&mut self, zone: &str, blend: impl Into<Option<Blend>>) -> Result<(), Error> {
        let mut place = self.find_zone(zone)?;
        if let Some(carriers) =
            self.config.zones.entry(place.key).and_then(|entry| entry.zone.attach.as_ref())
        {
            let mut in_play = self.layout.seats.iter().filter_map(|seat| seat.chooser.place);
            let in_play = in_play.find(|it| it.key == place.key).and_then(|it| it.carrier);
            place.carrier =
                in_play.or(self.subjects().filter(|s| carriers.matches(s)).map(|s| s.id).min());
            if place.carrier.is_none() {
                return Err(Error::expected(
                    "zone",
                    "a zone that someone carries",
                    format_args!("{zone:?}"),
                ));
            }
        }
        let blend = self.request(blend.into())?;
        self.messages.note(|| Call::LockZone(Name::new(zone), blend));
        let lock = Some(self.config.selection_at(Some(place)));
        self.layout.seats.iter_mut().for_each(|seat| seat.chooser.lock.clone_from(&lock));
        Ok(())
    }

    /// Gives the choice of shot back to the zones.
    pub fn unlock(&mut self, blend: impl Into<Option<Blend>>) -> Result<(), Error> {
        let blend = self.request(blend.into())?;
        self.messages.note(|| Call::Unlock(blend));
        self.layout.seats.iter_mut().for_each(|seat| seat.chooser.lock = None);
        Ok(())
    }

    fn find_zone(&self, name: &str) -> Result<Place, Error> {
        let key = self.config.zones.named.find(name).map(|(key, _)| key);
        let unknown = || Error::expected("zone", "the name of a zone", format_args!("{name:?}"));
        Ok(Place { key: key.ok_or_else(unknown)?, carrier: None })
    }
}
