//! Cooks a triangle mesh into what the cloth solver needs.

mod elements;
mod faces;
mod geodesic;
mod planes;
mod ridges;
mod schedule;
mod weld;

pub(crate) use elements::{HingeBatch, LINKS, QuadBatch};
pub(crate) use faces::Face;
pub(crate) use geodesic::Route;
pub(crate) use ridges::{Grain, Ridge, RidgeKind, Ridges};
pub(crate) use schedule::{ClothPatches, PATCH};

use super::ShapeError;
use super::error::{check_count, check_points, invalid};
use crate::base::{Image, memory};
use crate::math::{Bounds, NONE, Real};
use glam::Vec3;
use schedule::Schedule;
use weld::area;

const MAX_VERTICES: usize = 1 << 20;
const MAX_TRIANGLES: usize = 1 << 22;
/// No vertex weighs less than this share of the mean, since light ones between heavy ones stretch.
const MIN_MASS_SHARE: f32 = 0.25;

/// An immutable cloth mesh. Its vertices are welded, and ordered so that neighbours in space are neighbours in memory.
#[derive(Debug, Image)]
pub(crate) struct ClothMesh {
    /// As the host gave them, for saving.
    pub given_points: Vec<Vec3>,
    pub given_triangles: Vec<[u32; 3]>,
    /// The middle of the mesh, in the host's coordinates.
    pub centre: Vec3,
    /// Relative to `centre`.
    pub rest: Vec<Vec3>,
    /// m² for each vertex.
    pub mean_area: f32,
    /// The mean mass over each vertex's own.
    pub inverse_masses: Vec<f32>,
    /// The vertex that each of the host's became, or follows.
    pub vertex_of: Vec<u32>,
    /// The first of the host's vertices that became each vertex.
    pub host_of: Vec<u32>,
    /// The host's vertices that are in no triangle with an area, in order, each with its offset from what it follows.
    pub strays: Vec<(u32, Vec3)>,
    pub faces: Vec<Face>,
    pub edges: Vec<[u32; 2]>,
    pub longest_edge: f32,
    pub quads: Schedule<QuadBatch>,
    pub hinges: Schedule<HingeBatch>,
}

impl ClothMesh {
    /// Vertices within `weld_distance` of each other become one; a negative distance keeps all apart.
    pub fn new(points: &[Vec3], triangles: &[[u32; 3]], weld_distance: f32) -> Result<Self, ShapeError> {
        check(points, triangles)?;
        memory::need(Self::bytes_to_cook(points.len(), triangles.len()));
        let (given_points, given_triangles) = (points.to_vec(), triangles.to_vec());
        let twin_of = weld::find_twins(points, weld_distance);
        let kept = weld::sound_triangles(points, triangles, &twin_of);
        if kept.is_empty() {
            return invalid("indices give no triangle with an area");
        }
        let mut host_of = kept.as_flattened().to_vec();
        host_of.sort_unstable();
        host_of.dedup();
        schedule::order_by_place(&mut host_of, points);

        let mut vertex_of = vec![NONE; points.len()];
        (0..).zip(&host_of).for_each(|(vertex, &host)| vertex_of[host as usize] = vertex);
        (0..points.len()).for_each(|host| vertex_of[host] = vertex_of[twin_of[host] as usize]);
        let strays = adopt_strays(points, triangles, &host_of, &mut vertex_of);
        let triangles: Vec<_> = kept.iter().map(|corners| corners.map(|host| vertex_of[host as usize])).collect();

        let bounds = Bounds::of_points(host_of.iter().map(|&host| points[host as usize]));
        let centre = 0.5 * (bounds.min + bounds.max);
        let rest: Vec<_> = host_of.iter().map(|&host| points[host as usize] - centre).collect();
        let (mean_area, inverse_masses) = lump_masses(&rest, &triangles);
        let elements::Elements { edges, quads, hinges } = elements::build(&rest, &triangles);
        let (quads, hinges) = (Schedule::new(&quads, rest.len()), Schedule::new(&hinges, rest.len()));
        let longest_edge = edges.iter().map(|&[a, b]| rest[a as usize].distance(rest[b as usize])).fold(0.0, f32::fmax);
        Ok(Self {
            given_points,
            given_triangles,
            centre,
            rest,
            mean_area,
            inverse_masses,
            vertex_of,
            host_of,
            strays,
            faces: faces::order_faces(&triangles),
            edges,
            longest_edge,
            quads,
            hinges,
        })
    }

    /// A bound on what `new` allocates, with the cloth's records. The smallest mesh has whole batches too.
    pub fn bytes_to_cook(vertex_count: usize, triangle_count: usize) -> usize {
        memory::total([(vertex_count, 256), (triangle_count, 512), (1, 8192)])
    }

    pub fn is_stray(&self, host: u32) -> bool {
        self.strays.binary_search_by_key(&host, |stray| stray.0).is_ok()
    }
}

fn check(points: &[Vec3], triangles: &[[u32; 3]]) -> Result<(), ShapeError> {
    check_count("vertex_count", points.len(), MAX_VERTICES)?;
    check_count("triangle_count", triangles.len(), MAX_TRIANGLES)?;
    check_points("vertices", points)?;
    match triangles.as_flattened().iter().enumerate().find(|(_, index)| **index as usize >= points.len()) {
        Some((at, index)) => invalid(format!("indices[{at}] is {index}, out of range for {} vertices", points.len())),
        None => Ok(()),
    }
}

/// Has each vertex that no sound triangle uses follow a corner of a triangle that it is in, or else the first vertex.
fn adopt_strays(points: &[Vec3], triangles: &[[u32; 3]], host_of: &[u32], vertex_of: &mut [u32]) -> Vec<(u32, Vec3)> {
    let hosts: Vec<usize> = (0..points.len()).filter(|&host| vertex_of[host] == NONE).collect();
    for corners in triangles {
        let leader = corners.iter().map(|&host| vertex_of[host as usize]).min().unwrap_or(NONE);
        for &host in corners {
            if vertex_of[host as usize] == NONE {
                vertex_of[host as usize] = leader;
            }
        }
    }
    let adopt = |host: usize| {
        if vertex_of[host] == NONE {
            vertex_of[host] = 0;
        }
        (host as u32, points[host] - points[host_of[vertex_of[host] as usize] as usize])
    };
    hosts.into_iter().map(adopt).collect()
}

/// Gives each corner a third of its triangle.
fn lump_masses(rest: &[Vec3], triangles: &[[u32; 3]]) -> (f32, Vec<f32>) {
    let mut areas = vec![0.0; rest.len()];
    for corners in triangles {
        let third = area(corners.map(|vertex| rest[vertex as usize])) / 3.0;
        corners.iter().for_each(|&vertex| areas[vertex as usize] += third);
    }
    let mean = (areas.iter().map(|&area| f64::from(area)).sum::<f64>() / rest.len() as f64) as f32;
    (mean, areas.iter().map(|area| (area / mean).fmax(MIN_MASS_SHARE).recip()).collect())
}
