//! What is saved of slides, and how loaded characters take them up.

use super::Shoves;
use super::slide::Slide;
use crate::base::BodyIndex;
use crate::exchange::SlideProgress;
use std::collections::BTreeMap;

impl Shoves {
    pub fn progress(&self) -> BTreeMap<BodyIndex, SlideProgress> {
        let progress = |&Slide { way, speed, lead, pusher, collider, is_heavy, is_swept, .. }: &Slide| SlideProgress {
            way,
            speed,
            lead,
            pusher,
            collider,
            is_heavy,
            is_swept,
        };
        self.slides.iter().map(|(&body, slide)| (body, progress(slide))).collect()
    }

    pub fn resume(&mut self, slides: &BTreeMap<BodyIndex, SlideProgress>) {
        for (&body, &SlideProgress { way, speed, lead, pusher, collider, is_heavy, is_swept }) in slides {
            if self.characters.contains_key(&body) {
                self.slides
                    .insert(body, Slide { way, speed, lead, pusher, collider, is_heavy, is_swept, ..Slide::NONE });
            }
        }
    }
}
