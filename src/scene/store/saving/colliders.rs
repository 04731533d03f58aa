//! One collider, with its volume.

use crate::api::shapes::SharedShape;
use crate::api::{ColliderDef, TactusColliderDef};
use crate::base::{BodyIndex, ColliderIndex, Error, Result};
use crate::exchange::Volume;
use crate::saved::world::{Fields, SavedCollider, SavedVolume, about, require};
use crate::scene::store::Store;

/// Far from where counting on would overflow.
const LAST_SERIAL: u64 = 1 << 62;

impl Store {
    pub(super) fn describe_collider(
        &self,
        collider: ColliderIndex,
        place_of: &mut impl FnMut(&SharedShape) -> u32,
    ) -> SavedCollider {
        let def = self.copy_collider_def(collider);
        let volume = |volume: &Volume| SavedVolume { serial: volume.made, def: Fields::of((&volume.def).into()) };
        SavedCollider {
            id: self.collider_id(collider),
            def: Fields::of(TactusColliderDef { shape: place_of(&def.shape).into(), ..(&def).into() }),
            volume: self.volume(collider).map(volume).map(Box::new),
        }
    }

    pub(super) fn rebuild_collider(
        &mut self,
        body: BodyIndex,
        saved: &SavedCollider,
        shapes: &[SharedShape],
    ) -> Result<()> {
        about("collider", saved.id, || {
            let shape = usize::try_from(saved.def.raw.shape).ok().and_then(|place| shapes.get(place));
            let usual =
                ColliderDef::new(shape.ok_or_else(|| Error::argument("`def.shape` is not in the table"))?.clone());
            let raw = TactusColliderDef { shape: TactusColliderDef::from(&usual).shape, ..saved.def.raw };
            let def = raw.edited(&usual, "def")?;
            def.check_fits(self.kind(body), "def")?;
            self.colliders.claim(saved.id)?;
            let collider = self.create_collider(body, def).and_then(|id| self.collider_index(id, "id"))?;
            // It may have outlasted the collider's being a sensor.
            if let Some(SavedVolume { serial, def }) = saved.volume.as_deref() {
                require(*serial <= LAST_SERIAL, "`volume.serial` is out of range")?;
                self.put_volume(
                    collider,
                    Volume { def: def.raw.checked("volume.def")?, made: *serial, edited: *serial },
                );
            }
            Ok(())
        })
    }
}
