//! Reads a scene file and times a runner's steps. ../README.md gives both formats.

use std::time::Instant;

pub const DT: f32 = 1.0 / 60.0;
pub const GRAVITY: f32 = -9.81;
pub const FRICTION: f32 = 0.6;

pub enum Shape {
    Box([f32; 3]),
    Sphere(f32),
    Capsule { half_height: f32, radius: f32 },
    Hull(Vec<[f32; 3]>),
    Mesh(Vec<[f32; 3]>, Vec<[u32; 3]>),
}

pub struct Body {
    /// 0 static, 1 kinematic, 2 dynamic.
    pub kind: u32,
    pub shape: usize,
    pub at: [f32; 3],
    pub density: f32,
    pub spin: [f32; 3],
    pub velocity: [f32; 3],
}

pub struct Ball {
    pub bodies: [usize; 2],
    /// The shared point, in each body's own frame.
    pub anchors: [[f32; 3]; 2],
}

pub struct Ray {
    pub origin: [f32; 3],
    pub translation: [f32; 3],
}

#[derive(Default)]
pub struct Scene {
    pub threads: usize,
    pub steps: usize,
    pub sleep: bool,
    pub shapes: Vec<Shape>,
    pub bodies: Vec<Body>,
    pub balls: Vec<Ball>,
    pub rays: Vec<Ray>,
}

impl Scene {
    /// Loads the scene that the command line `SCENE THREADS [RAYS]` names.
    pub fn from_args() -> Self {
        let args: Vec<String> = std::env::args().collect();
        assert!(matches!(args.len(), 3 | 4), "usage: RUNNER SCENE THREADS [RAYS]");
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
        match word {
            "steps" => self.steps = n[0] as usize,
            "sleep" => self.sleep = n[0] != 0.0,
            "box" => self.shapes.push(Shape::Box(vec(0))),
            "sphere" => self.shapes.push(Shape::Sphere(n[0])),
            "capsule" => self.shapes.push(Shape::Capsule { half_height: n[0], radius: n[1] }),
            "hull" => self.shapes.push(Shape::Hull(vecs(1, n[0]).collect())),
            "mesh" => {
                let faces = vecs(2 + 3 * n[0] as usize, n[1]).map(|f| f.map(|i| i as u32));
                self.shapes.push(Shape::Mesh(vecs(2, n[0]).collect(), faces.collect()));
            }
            "body" => self.bodies.push(Body {
                kind: n[0] as u32,
                shape: n[1] as usize,
                at: vec(2),
                density: n[5],
                spin: vec(6),
                velocity: vec(9),
            }),
            "ball" => {
                let bodies = [n[0] as usize, n[1] as usize];
                let anchors = bodies.map(|b| [0, 1, 2].map(|i| n[2 + i] - self.bodies[b].at[i]));
                self.balls.push(Ball { bodies, anchors });
            }
            "ray" => self.rays.push(Ray { origin: vec(0), translation: vec(3) }),
            _ => panic!("unknown record {word}"),
        }
    }

    /// Runs every step and prints the first line of the report.
    pub fn time(&self, mut step: impl FnMut()) {
        let times: Vec<String> = (0..self.steps)
            .map(|_| {
                let start = Instant::now();
                step();
                (start.elapsed().as_secs_f64() * 1e3).to_string()
            })
            .collect();
        println!("{}", times.join(" "));
    }

    /// Casts every ray, if there are any, and prints the last line of the report. `cast` gives a hit's fraction.
    pub fn time_rays(&self, cast: impl Fn(&Ray) -> Option<f32>) {
        if !self.rays.is_empty() {
            let start = Instant::now();
            let fractions = self.rays.iter().filter_map(cast);
            let (hits, sum) = fractions.fold((0, 0.0), |(hits, sum), fraction| (hits + 1, sum + f64::from(fraction)));
            println!("rays {} {hits} {sum}", start.elapsed().as_secs_f64() * 1e3);
        }
    }
}
