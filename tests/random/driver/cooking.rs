//! Makes shapes and cloth from awkward data, and uses whatever is accepted.

use super::cloth::{check_cloth, make_cloth};
use super::dice::Dice;
use super::support::*;

/// Points that often coincide, or lie on a line, a plane or a grid, with triangles that often repeat or fold.
pub struct Soup {
    pub points: Vec<TactusVec3>,
    pub indices: Vec<u32>,
}

impl Soup {
    pub fn new(dice: &mut Dice, most_points: usize) -> Self {
        let scale = Vec3::from_array([(); 3].map(|()| dice.size(1.0, 1e-7, 1e6)));
        let (shift, turn) = (dice.vector(0.0, 1e6), dice.rotation());
        let turn = Quat::from_xyzw(turn.x, turn.y, turn.z, turn.w);
        let (grid, noise) = (dice.pick(&[128.0, 128.0, 1.0, 2.0]), dice.pick(&[0.0, 0.0, 1e-7, 1e-5, 1e-3]));
        let is_round = dice.one_in(4);
        let points: Vec<TactusVec3> = (0..3 + dice.below(most_points))
            .map(|index| {
                let point = Vec3::from_array([(); 3].map(|()| (f32::from(dice.byte() as i8) / 128.0 * grid).round()));
                let point = if is_round { point.normalize_or_zero() } else { point / grid };
                let jitter = vec3((index % 3) as f32, (index % 5) as f32, (index % 7) as f32) * noise;
                (turn * ((point + jitter) * scale) + vec3(shift.x, shift.y, shift.z)).into()
            })
            .collect();
        let indices = (0..3 + 3 * dice.below(most_points)).map(|_| dice.below(points.len()) as u32).collect();
        Self { points, indices }
    }

    fn mesh_def(&self) -> TactusMeshDef {
        TactusMeshDef {
            vertices: self.points.as_ptr().cast(),
            vertex_count: self.points.len(),
            indices: self.indices.as_ptr().cast(),
            triangle_count: self.indices.len() / 3,
            ..sized(|def, size| unsafe { tactus_mesh_def_init(def, size) })
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Shape {
    pub id: TactusShapeId,
    /// A mesh, a height field or a plane.
    pub is_surface: bool,
    /// Its origin is inside it.
    pub is_centred: bool,
    /// Of a sphere.
    pub radius: Option<f32>,
}

/// Whether a call succeeded. It may refuse its data, but never with a fault.
#[track_caller]
pub fn accepted(status: TactusStatus) -> bool {
    assert_ne!(status, TACTUS_ERROR_POISONED, "{}", last_error());
    status == TACTUS_OK
}

/// A shape of any kind, unless its data is refused. Decompositions are slow, so they can be left out.
pub fn make_shape(dice: &mut Dice, may_decompose: bool) -> Option<Shape> {
    let (mut id, kind) = (0, dice.pick(&[0, 0, 0, 1, 1, 1, 2, 3, 4, 4, 5, 6, 7, 8]));
    let [x, y, z] = [(); 3].map(|()| dice.size(0.6, 1e-4, 1e6));
    let status = unsafe {
        match kind {
            0 => tactus_create_sphere_shape(x, &mut id),
            1 => tactus_create_box_shape(v(x, y, z), &mut id),
            2 => tactus_create_capsule_shape(x, y, &mut id),
            3 => tactus_create_cylinder_shape(x, y, &mut id),
            5 => tactus_create_mesh_shape_from_def(&Soup::new(dice, 24).mesh_def(), &mut id),
            6 => make_height_field(dice, [x, z], &mut id),
            8 => tactus_create_plane_shape(&mut id),
            7 if may_decompose => {
                let defaults = sized(|def, size| tactus_decomposition_def_init(def, size));
                let def = TactusDecompositionDef { resolution: 8, max_piece_count: dice.pick(&[1, 4]), ..defaults };
                tactus_create_decomposition_shape(&Soup::new(dice, 12).mesh_def(), &def, &mut id)
            }
            _ => {
                let Soup { points, .. } = Soup::new(dice, 64);
                tactus_create_hull_shape(points.as_ptr(), points.len(), &mut id)
            }
        }
    };
    if !accepted(status) {
        return None;
    }
    if kind > 0 && dice.one_in(4) {
        let (source, scale) = (id, [(); 3].map(|()| dice.size(1.0, 1e-6, 1e6) * dice.pick(&[1.0, -1.0])));
        if accepted(unsafe { tactus_create_scaled_shape(source, Vec3::from_array(scale).into(), &mut id) }) {
            ok(tactus_release_shape(source));
        }
    }
    check_read_back(id);
    Some(Shape { id, is_surface: matches!(kind, 5 | 6 | 8), is_centred: kind < 4, radius: (kind == 0).then_some(x) })
}

/// Whatever was accepted has its triangles within its bounds, in order of their parts.
fn check_read_back(shape: TactusShapeId) {
    let info = sized(|info, size| unsafe { tactus_get_shape_info(shape, info, size) });
    let size = size_of::<TactusTriangle>();
    let triangles = list(|all, room, count| unsafe { tactus_get_shape_triangles(shape, all, size, room, count) });
    assert_eq!(triangles.is_empty(), info.kind == TACTUS_SHAPE_PLANE, "{info:?}");
    assert!(triangles.is_sorted_by_key(|each| each.part) && triangles.iter().all(|each| each.part < info.part_count));
    let [lower, upper] = [info.bounds.lower, info.bounds.upper].map(|end| dvec3(end.x, end.y, end.z));
    let rounding = 1e-6 * lower.abs().max(upper.abs());
    for TactusVec3 { x, y, z } in triangles.iter().flat_map(|each| [each.a, each.b, each.c]) {
        let corner = vec3(x, y, z).as_dvec3();
        assert!(corner.cmpge(lower - rounding).all() && corner.cmple(upper + rounding).all(), "{corner} of {info:?}");
    }
}

fn make_height_field(dice: &mut Dice, [spacing_x, spacing_z]: [f32; 2], id: &mut TactusShapeId) -> TactusStatus {
    let (columns, rows) = (2 + dice.below(10), 2 + dice.below(10));
    let heights: Vec<f32> = (0..columns * rows).map(|_| dice.number(0.5, 1e6) as f32).collect();
    let rarity = dice.pick(&[1, 2, 16, 256]);
    let holes: Vec<u8> = heights.iter().map(|_| dice.one_in(rarity).into()).collect();
    let def = TactusHeightFieldDef {
        column_count: columns as u32,
        row_count: rows as u32,
        spacing_x,
        spacing_z,
        heights: heights.as_ptr(),
        holes: holes.as_ptr(),
        ..sized(|def, size| unsafe { tactus_height_field_def_init(def, size) })
    };
    unsafe { tactus_create_height_field_shape(&def, id) }
}

#[track_caller]
pub fn assert_finite(point: TactusPosition, vector: TactusVec3) {
    let numbers = [point.x, point.y, point.z, vector.x.into(), vector.y.into(), vector.z.into()];
    assert!(numbers.iter().all(|number| number.is_finite()), "{point:?} or {vector:?} is not finite");
}

/// Makes two shapes and a cloth, and throws them at each other.
pub fn cook(bytes: &[u8]) {
    let dice = &mut Dice::new(bytes, true);
    let world = World::with(|def| (def.thread_count, def.report_all_contacts) = (1, 1));
    let shapes: Vec<Shape> = (0..2).filter_map(|_| make_shape(dice, true)).collect();
    for shape in &shapes {
        let kind = if shape.is_surface { TACTUS_BODY_STATIC } else { TACTUS_BODY_DYNAMIC };
        let body = world.add(kind, shape.id, TactusTransform { rotation: dice.rotation(), ..at(0.0, 0.0, 0.0) });
        let mass = sized(|def, size| unsafe { tactus_get_mass_def(world.raw, body, def, size) });
        assert!(mass.mass > 0.0 && mass.mass.is_finite(), "{mass:?}");
        assert_finite(p(mass.center.x.into(), mass.center.y.into(), mass.center.z.into()), mass.inertia);
        if !shape.is_surface {
            world.set_velocity(body, dice.vector(20.0, 1e5));
        }
    }
    let cloth = make_cloth(*world, dice);
    world.step(3);
    cloth.into_iter().for_each(|(cloth, count)| check_cloth(*world, cloth, count));
    for body in world.bodies() {
        assert_finite(world.transform(body).position, world.velocity(body).into());
        world.contacts(body).iter().for_each(|contact| assert_finite(contact.point, contact.normal));
    }
    for shape in shapes {
        super::queries::ask(*world, shape.id, dice);
        ok(tactus_release_shape(shape.id));
    }
}
