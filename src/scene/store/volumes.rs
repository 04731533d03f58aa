//! The volumes of the few sensors that have one.

use super::Store;
use super::change::Change;
use crate::api::VolumeDef;
use crate::base::{ColliderIndex, Error, Result};
use crate::exchange::{Volume, Write};

impl Store {
    pub fn has_volumes(&self) -> bool {
        !self.volumes.is_empty()
    }

    /// It acts only while the collider is a sensor.
    pub fn volume(&self, collider: ColliderIndex) -> Option<&Volume> {
        self.volumes.get(&collider)
    }

    pub fn set_volume(&mut self, collider: ColliderIndex, def: VolumeDef) -> Result<()> {
        if !self.is_sensor(collider) {
            return Err(Error::state("`collider` is no sensor, so nothing can be in it"));
        }
        if self.shape(collider).is_surface() {
            return Err(Error::state("`collider` is a mesh or a height field, which has no inside"));
        }
        let old = self.volume(collider).copied();
        if old.is_none_or(|old| old.def != def) {
            let edited = self.volume_edits + 1;
            self.put_volume(collider, Volume { def, made: old.map_or(edited, |old| old.made), edited });
        }
        Ok(())
    }

    pub(super) fn put_volume(&mut self, collider: ColliderIndex, volume: Volume) {
        if self.volumes.is_empty() {
            self.record(Change::FirstVolumeAdded);
        }
        self.volume_edits = self.volume_edits.max(volume.edited);
        self.volumes.insert(collider, volume);
        self.send(Write::SetVolume { collider, volume: Some(volume.into()) });
    }

    pub fn clear_volume(&mut self, collider: ColliderIndex) {
        if self.volumes.remove(&collider).is_some() {
            self.send(Write::SetVolume { collider, volume: None });
        }
    }
}
