//! Describes for saving what travels with what, and makes that again.

use super::{Berth, Cargo, Ride};
use crate::base::Result;
use crate::exchange::Resumption;
use crate::saved::world::{SavedRide, about, require};
use crate::scene::store::{Drive, Store};

impl Cargo {
    pub(in crate::scene) fn describe(&self, store: &Store) -> Vec<SavedRide> {
        let describe = |&(carrier, body): &(_, _)| {
            let berth = self.rides[body].berth;
            SavedRide {
                body: store.body_id(body),
                carrier: store.body_id(carrier),
                berth: berth.map(|berth| berth.offset),
                is_placed: berth.is_some_and(|berth| berth.is_placed),
                is_released: berth.is_some_and(|berth| berth.is_released),
            }
        };
        let is_whole = |&&(carrier, body): &&(_, _)| store.is_body_alive(carrier) && store.drive(body).is_step_moved();
        self.by_carrier.iter().filter(is_whole).map(describe).collect()
    }

    pub(in crate::scene) fn rebuild(&mut self, store: &Store, rides: &[SavedRide], to: &mut Resumption) -> Result<()> {
        rides.iter().try_for_each(|&SavedRide { body: id, carrier, berth, is_placed, is_released }| {
            about("body", id, || {
                let (body, carrier) = (store.body_index(id, "rides")?, store.body_index(carrier, "carrier")?);
                require(store.drive(body).is_step_moved() && body != carrier, "it cannot have that `carrier`")?;
                if let Some(offset) = berth {
                    self.berth(store, body, carrier, Berth { offset, is_placed, is_released });
                } else {
                    self.set(body, Some(Ride { carrier, since: 0, berth: None }));
                    let is_carried = store.drive(body) == Drive::Dynamic && store.drive(carrier) != Drive::Static;
                    to.cargo.extend(is_carried.then_some([body, carrier]));
                }
                Ok(())
            })
        })
    }
}
