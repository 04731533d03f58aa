//! Where a carrier is at each time.

use crate::scene::Pose;
use crate::support::*;
use glam::DQuat;
use std::fmt;

/// Goes from rest at 0 to twice its amplitude, and back.
#[derive(Clone, Copy, Default)]
pub struct Wave {
    pub amplitude: f64,
    /// In rad/s.
    pub rate: f64,
}

impl Wave {
    fn at(self, time: f64) -> f64 {
        self.amplitude * (1.0 - (self.rate * time).cos())
    }

    fn most_acceleration(self) -> f64 {
        self.amplitude * self.rate * self.rate
    }
}

#[derive(Clone, Copy, Default)]
pub struct Course {
    /// The deck's first turn about y.
    pub heading: f64,
    /// At the start.
    pub velocity: DVec3,
    /// Of the track, about y, in rad/m. A course that curves is level.
    pub curvature: f64,
    /// Along the track, along y, and about the deck's x axis.
    pub surge: Wave,
    pub heave: Wave,
    pub roll: Wave,
}

impl Course {
    pub fn pose(&self, time: f64) -> Pose {
        let distance = self.velocity.length() * time + self.surge.at(time);
        let turn = self.curvature * distance;
        let chord = if turn == 0.0 { distance } else { 2.0 * (turn / 2.0).sin() / self.curvature };
        let along = DQuat::from_rotation_y(turn / 2.0) * self.velocity.normalize_or(DVec3::X);
        Pose {
            position: along * chord + DVec3::Y * self.heave.at(time),
            rotation: DQuat::from_rotation_y(self.heading + turn) * DQuat::from_rotation_x(self.roll.at(time)),
        }
    }

    /// The velocity of a point of the deck, and the deck's spin.
    pub fn motion(&self, time: f64, point: DVec3) -> (DVec3, DVec3) {
        const SPAN: f64 = 1e-3;
        let [before, after] = [-0.5, 0.5].map(|side| self.pose(time + side * SPAN));
        let turn = after.rotation * before.rotation.inverse();
        ((after.point(point) - before.point(point)) / SPAN, 2.0 * turn.xyz() / SPAN)
    }

    /// A bound for the points within `reach` of the deck's middle.
    pub fn most_acceleration(&self, reach: f64) -> f64 {
        let speed = self.velocity.length() + (self.surge.amplitude * self.surge.rate).abs();
        let [surge, heave, roll] = [self.surge, self.heave, self.roll].map(|wave| wave.most_acceleration().abs());
        let curvature = self.curvature.abs();
        surge + heave + speed * speed * curvature + (roll + surge * curvature + (speed * curvature).powi(2)) * reach
    }
}

impl fmt::Display for Course {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "at {:.3} m/s, {:.3}, heading {:.2}", self.velocity.length(), self.velocity, self.heading)?;
        if self.curvature != 0.0 {
            write!(f, ", on a radius of {:.0} m", 1.0 / self.curvature)?;
        }
        for (name, wave) in [("surge", self.surge), ("heave", self.heave), ("roll", self.roll)] {
            if wave.amplitude != 0.0 {
                write!(f, ", {name} {:.3} at {:.2} rad/s", wave.amplitude, wave.rate)?;
            }
        }
        Ok(())
    }
}
