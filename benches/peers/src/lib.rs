//! Reads a scene file and times a runner's steps. ../README.md gives both formats.

use rapier3d::math::{Pose, Rotation, Vector};
use std::time::Instant;

pub const DT: f32 = 1.0 / 60.0;
pub const GRAVITY: f32 = -9.81;
pub const FRICTION: f32 = 0.6;

pub enum Shape {
    Box([f32; 3]),
    Sphere(f32),
    Capsule { half_height: f32, radius: f32 },
    Cylinder { half_height: f32, radius: f32 },
    Hull(Vec<[f32; 3]>),
    Mesh(Vec<[f32; 3]>, Vec<[u32; 3]>),
}

pub struct Body {
    /// 0 static, 1 kinematic, 2 dynamic.
    pub kind: u32,
    pub shape: usize,
    pub pose: Pose,
    pub is_restless: bool,
    pub density: f32,
    pub spin: [f32; 3],
    pub velocity: [f32; 3],
}

/// The angles are about, and from, the x axes of the joint's frames.
pub enum JointKind {
    Ball,
    Hinge { lower: f32, upper: f32 },
    Cone { swing: f32, twist: f32 },
}

pub struct Joint {
    pub kind: JointKind,
    pub bodies: [usize; 2],
    /// In each body's own frame.
    pub frames: [Pose; 2],
}

pub struct Ray {
    pub origin: [f32; 3],
    pub translation: [f32; 3],
}

pub struct Cast {
    pub shape: usize,
    pub start: Pose,
    pub translation: Vector,
}

#[derive(Default)]
pub struct Scene {
    pub threads: usize,
    pub steps: usize,
    pub sleep: bool,
    pub shapes: Vec<Shape>,
    pub bodies: Vec<Body>,
    pub joints: Vec<Joint>,
    /// The body whose velocity is reversed, and how often.
    shuttle: Option<(usize, usize)>,
    pub rays: Vec<Ray>,
    pub casts: Vec<Cast>,
    /// These two are for the next body.
    turn: Rotation,
    is_restless: bool,
}

impl Scene {
    /// Loads the scene that the command line `SCENE THREADS [QUERIES]` names.
    pub fn from_args() -> Self {
        let args: Vec<String> = std::env::args().collect();
        assert!(matches!(args.len(), 3 | 4), "usage: RUNNER SCENE THREADS [QUERIES]");
        let mut scene = Self { threads: args[2].parse().expect("THREADS"), ..Self::default() };
        let files = [args.get(1), args.get(3)].into_iter().flatten();
        let text: String = files.map(|path| std::fs::read_to_string(path).expect(path)).collect();
        for line in text.lines() {
            let (word, rest) = line.split_once(' ').expect("a record");
            let numbers: Vec<f32> = rest.split(' ').map(|n| n.parse().expect("a number")).collect();
            scene.add(word, &numbers);
        }
        scene
    }

    fn add(&mut self, word: &str, n: &[f32]) {
        let vec = |i: usize| [n[i], n[i + 1], n[i + 2]];
        let vecs = |from: usize, count: f32| (0..count as usize).map(move |i| vec(from + 3 * i));
        let rotation = |i: usize| Rotation::from_slice(&n[i..]).normalize();
        match word {
            "steps" => self.steps = n[0] as usize,
            "sleep" => self.sleep = n[0] != 0.0,
            "box" => self.shapes.push(Shape::Box(vec(0))),
            "sphere" => self.shapes.push(Shape::Sphere(n[0])),
            "capsule" => self.shapes.push(Shape::Capsule { half_height: n[0], radius: n[1] }),
            "cylinder" => self.shapes.push(Shape::Cylinder { half_height: n[0], radius: n[1] }),
            "hull" => self.shapes.push(Shape::Hull(vecs(1, n[0]).collect())),
            "mesh" => {
                let faces = vecs(2 + 3 * n[0] as usize, n[1]).map(|f| f.map(|i| i as u32));
                self.shapes.push(Shape::Mesh(vecs(2, n[0]).collect(), faces.collect()));
            }
            "turned" => self.turn = rotation(0),
            "restless" => self.is_restless = n[0] != 0.0,
            "body" => self.bodies.push(Body {
                kind: n[0] as u32,
                shape: n[1] as usize,
                pose: Pose::from_parts(vec(2).into(), std::mem::take(&mut self.turn)),
                is_restless: std::mem::take(&mut self.is_restless),
                density: n[5],
                spin: vec(6),
                velocity: vec(9),
            }),
            "ball" => self.add_joint(JointKind::Ball, n, [1.0, 0.0, 0.0]),
            "hinge" => self.add_joint(JointKind::Hinge { lower: n[8], upper: n[9] }, n, vec(5)),
            "cone" => self.add_joint(JointKind::Cone { swing: n[8], twist: n[9] }, n, vec(5)),
            "shuttle" => self.shuttle = Some((n[0] as usize, n[1] as usize)),
            "cast" => {
                let start = Pose::from_parts(vec(1).into(), rotation(7));
                self.casts.push(Cast { shape: n[0] as usize, start, translation: vec(4).into() });
            }
            "ray" => self.rays.push(Ray { origin: vec(0), translation: vec(3) }),
            _ => panic!("unknown record {word}"),
        }
    }

    fn add_joint(&mut self, kind: JointKind, n: &[f32], axis: [f32; 3]) {
        let bodies = [n[0] as usize, n[1] as usize];
        let turn = Rotation::from_rotation_arc(Vector::X, Vector::from(axis).normalize());
        let frame = Pose::from_parts(Vector::from_slice(&n[2..]), turn);
        self.joints.push(Joint { kind, bodies, frames: bodies.map(|b| self.bodies[b].pose.inverse() * frame) });
    }

    /// Runs every step and prints the first line of the report. `step` is told of a body to reverse first.
    pub fn time(&self, mut step: impl FnMut(Option<usize>)) {
        let times: Vec<String> = (0..self.steps)
            .map(|done| {
                let start = Instant::now();
                step(self.shuttle.filter(|&(_, steps)| done > 0 && done.is_multiple_of(steps)).map(|(body, _)| body));
                (start.elapsed().as_secs_f64() * 1e3).to_string()
            })
            .collect();
        println!("{}", times.join(" "));
    }

    /// The casts, in runs of one shape.
    pub fn cast_runs(&self) -> impl Iterator<Item = &[Cast]> {
        self.casts.chunk_by(|a, b| a.shape == b.shape)
    }
}

pub fn print_pose([x, y, z]: [f32; 3], [i, j, k, w]: [f32; 4]) {
    println!("{x} {y} {z} {i} {j} {k} {w}");
}

/// Runs the queries, if there are any, and prints their line of the report. `cast` gives a hit's fraction.
pub fn time_queries<T>(word: &str, queries: &[T], cast: impl Fn(&T) -> Option<f32>) {
    if !queries.is_empty() {
        let start = Instant::now();
        let fractions = queries.iter().filter_map(cast);
        let (hits, sum) = fractions.fold((0, 0.0), |(hits, sum), fraction| (hits + 1, sum + f64::from(fraction)));
        println!("{word} {} {hits} {sum}", start.elapsed().as_secs_f64() * 1e3);
    }
}
