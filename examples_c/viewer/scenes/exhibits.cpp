#include "exhibits.hpp"

using namespace tactus;

namespace {

/// Dynamic bodies that are put back at the start of each round.
class Props {
public:
    explicit Props(Stage &stage) : stage_(stage) {}

    BodyId add(Position start, const Part &part, const Stage::Adjust &adjust = {}) {
        return keep(stage_.add(BodyKind::Dynamic, start, {part}, adjust));
    }
    BodyId keep(BodyId body) {
        starts_.emplace_back(body, *stage_.solver.get_transform(body));
        return body;
    }
    void put_back() {
        for (const auto &[body, start] : starts_) {
            stage_.solver.teleport_body(body, start);
            stage_.solver.set_linear_velocity(body, {});
            stage_.solver.set_angular_velocity(body, {});
        }
    }

private:
    Stage &stage_;
    std::vector<std::pair<BodyId, Transform>> starts_;
};

BodyId add_volume(Stage &stage, Position centre, const Part &part, const VolumeDef &volume) {
    const BodyId body = stage.add(BodyKind::Static, centre, {part}, [](ColliderDef &def) { def.is_sensor = true; });
    stage.solver.set_volume_def(stage.solver.get_body_colliders(body)->front(), volume).check();
    return body;
}

/// A belt tips props of several densities, and a flat hull, into a pool with a current.
class BeltAndPool : public Exhibit {
public:
    explicit BeltAndPool(Stage &stage) : stage_(stage), props_(stage) {
        belt_ = stage.add(BodyKind::Static, Position{-7, 0.75, -7}, {Part::box({4, 0.75f, 0.9f}, palette::dark)},
                          [](ColliderDef &def) { def.surface_velocity = {speed, 0, 0}; });
        add_pool({0.2, 0, -7});
        const Part parts[] = {Part::box({0.35f, 0.35f, 0.35f}, palette::orange), Part::sphere(0.35f, palette::red),
                              Part::box({0.5f, 0.08f, 0.3f}, palette::yellow),
                              Part::cylinder(0.35f, 0.3f, palette::white)};
        for (int at = 0; at < 4; at++) {
            props_.add({-4 - 1.4 * at, 1.9, -7}, parts[at], [&](ColliderDef &def) {
                def.density = 300 + 130 * float(at);
                def.rolling_resistance = 0.3f;
            });
        }
        const std::vector<Vec3> corners{{-0.4f, 0, -0.3f}, {0.4f, 0, -0.3f}, {0.4f, 0, 0.3f}, {-0.4f, 0, 0.3f}};
        const Shape sheet = *Shape::hull(corners);
        const BodyId sign = *stage.solver.create_body(BodyDef(BodyKind::Dynamic, Position{-10, 1.6, -7}));
        stage.solver.create_collider(sign, ColliderDef(sheet)).check();
        stage.show(props_.keep(sign), {Part::box(sheet.get_info()->bounds.upper - Position{}, palette::teal)});
    }

    void play(Round round, const std::vector<Event> &) override {
        if (round.passes(0)) props_.put_back();
        std::vector<Part> &look = stage_.looks[belt_];
        look.resize(1, look[0]);
        for (float x = float(std::fmod(speed * round.now, 0.5)) - 3.98f; x < 3.98f; x += 0.5f) {
            look.push_back(Part::box({0.03f, 0.002f, 0.85f}, palette::yellow).at({x, 0.75f, 0}));
        }
    }

private:
    static constexpr float speed = 1.5f;

    void add_pool(Position foot) {
        std::vector<Part> walls;
        for (const float side : {-1.0f, 1.0f}) {
            walls.push_back(Part::box({3.2f, 0.65f, 0.1f}, palette::stone).at({0, 0.65f, 2.1f * side}));
            walls.push_back(Part::box({0.1f, 0.65f, 2}, palette::stone).at({3.1f * side, 0.65f, 0}));
        }
        stage_.add(BodyKind::Static, foot, walls);
        VolumeDef water;
        water.fluid_density = 1000;
        water.current = {0.7f, 0, 0};
        add_volume(stage_, foot + Vec3{0, 0.55f, 0}, Part::box({3, 0.55f, 2}, palette::blue), water);
    }

    Stage &stage_;
    Props props_;
    BodyId belt_;
};

/// A crate is kicked up through one-way shelves, and later drops through the one that it has landed on.
class Shelves : public Exhibit {
public:
    explicit Shelves(Stage &stage) : stage_(stage), props_(stage) {
        std::vector<Part> boards;
        for (const float y : {1.1f, 2.2f, 3.3f}) boards.push_back(Part::box({1.2f, 0.04f, 1}, palette::teal).at({0, y, 0}));
        shelves_ = stage.add(BodyKind::Static, Position{-9.5, 0, -2}, boards,
                             [](ColliderDef &def) { def.one_way_direction = {0, 1, 0}; });
        crate_ = props_.add({-9.5, 0.3, -2}, Part::box({0.3f, 0.3f, 0.3f}, palette::orange));
    }

    void play(Round round, const std::vector<Event> &) override {
        if (round.passes(0)) props_.put_back();
        if (round.passes(1)) stage_.solver.set_linear_velocity(crate_, {0, 9, 0});
        if (round.passes(6) || round.passes(8)) stage_.solver.ignore_collisions(crate_, shelves_, round.now < 7);
    }

private:
    Stage &stage_;
    Props props_;
    BodyId shelves_, crate_;
};

/// Balls that set out alike stop by their rolling resistance.
class Bowls : public Exhibit {
public:
    explicit Bowls(Stage &stage) : stage_(stage), props_(stage) {
        for (int at = 0; at < 3; at++) {
            balls_[at] = props_.add({-9, radius, 3.5 + 0.8 * at}, Part::sphere(radius, palette::red),
                                    [&](ColliderDef &def) { def.rolling_resistance = 0.1f * float(1 << at); });
        }
    }

    void play(Round round, const std::vector<Event> &) override {
        if (round.passes(0)) props_.put_back();
        if (!round.passes(0.5)) return;
        for (const BodyId ball : balls_) {
            stage_.solver.set_linear_velocity(ball, {3, 0, 0});
            stage_.solver.set_angular_velocity(ball, {0, 0, -3 / radius});
        }
    }

private:
    static constexpr float radius = 0.25f;
    Stage &stage_;
    Props props_;
    BodyId balls_[3];
};

/// A boulder breaks through a fence, and each panel that gives way is split off.
class Fence : public Exhibit {
public:
    explicit Fence(Stage &stage) : stage_(stage), props_(stage) {
        boulder_ = props_.add({2, 0.7, 5}, Part::sphere(0.7f, palette::steel), [](ColliderDef &def) {
            def.density = 750;
            def.rolling_resistance = 0.45f;
        });
    }

    void play(Round round, const std::vector<Event> &events) override {
        for (const Event &event : events) {
            if (event.kind == EventKind::ContactBroken && event.body_a == fence_) split_off(event);
        }
        if (round.passes(0)) rebuild();
        if (round.passes(1.5)) stage_.solver.set_linear_velocity(boulder_, {10, 0, 0});
    }

private:
    static Part panel(int at) {
        return Part::box({0.03f, 0.75f, 0.14f}, palette::white).at({0, 0.75f, 0.34f * float(at - 4)});
    }

    void rebuild() {
        props_.put_back();
        stage_.remove(std::exchange(pieces_, {}));
        std::vector<Part> panels;
        for (int at = 0; at < 9; at++) panels.push_back(panel(at));
        std::uint64_t count = 0;
        fence_ = stage_.add(BodyKind::Static, Position{5.5, 0, 5}, panels, [&](ColliderDef &def) {
            def.break_impulse = 150;
            def.user_data = count++;
        });
        pieces_.push_back(fence_);
    }

    void split_off(const Event &event) {
        const Part part = panel(int(event.collider_user_data_a));
        std::vector<Part> &look = stage_.looks[fence_];
        const auto own = std::find_if(look.begin(), look.end(),
                                      [&](const Part &other) { return other.solid.position.z == part.solid.position.z; });
        if (own == look.end()) return;
        look.erase(own);
        pieces_.push_back(*stage_.solver.split_body(fence_, {&event.collider_a, 1}));
        stage_.show(pieces_.back(), {part});
    }

    Stage &stage_;
    Props props_;
    BodyId boulder_, fence_;
    std::vector<BodyId> pieces_;
};

/// Two stacks are streamed in asleep, and a blast scatters the one that has no cover.
class Blast : public Exhibit {
public:
    explicit Blast(Stage &stage) : stage_(stage) {
        stage.add(BodyKind::Static, centre + Vec3{1.2f, 0.6f, 0}, {Part::box({0.15f, 1, 1.6f}, palette::stone)});
    }

    void play(Round round, const std::vector<Event> &) override {
        if (round.passes(0)) stream_in();
        if (!round.passes(4.5)) return;
        ExplosionDef blast;
        blast.position = centre;
        blast.impulse_per_area = 500;
        blast.radius = 3.5f;
        blast.cover_kinds = BodyKinds::Static;
        stage_.solver.explode(blast).check();
    }

private:
    static constexpr Position centre{8, 0.4, -2};

    void stream_in() {
        stage_.remove(crates_);
        const Part part = Part::box({0.2f, 0.2f, 0.2f}, palette::yellow);
        const Shape shape = part.shape();
        ColliderDef collider(shape);
        collider.density = 150;
        std::vector<BodyDef> defs;
        for (const float x : {-1.2f, 2.0f}) {
            for (int at = 0; at < 12; at++) {
                const Vec3 place{x, 0.4f * float(at / 4) - 0.2f, 0.45f * (float(at % 4) - 1.5f)};
                defs.emplace_back(BodyKind::Dynamic, centre + place);
            }
        }
        crates_ = *stage_.solver.create_bodies(defs, std::vector<ColliderDef>(defs.size(), collider));
        stage_.solver.sleep_bodies(crates_).check();
        for (const BodyId crate : crates_) stage_.show(crate, {part});
    }

    Stage &stage_;
    std::vector<BodyId> crates_;
};

/// A zone of upward gravity and damping lifts what is in it.
class Updraught : public Exhibit {
public:
    explicit Updraught(Stage &stage) : props_(stage) {
        VolumeDef zone;
        zone.has_gravity = true;
        zone.gravity = {0, 3, 0};
        zone.linear_damping = 2;
        const BodyId shaft = add_volume(stage, {6, 2, -8}, Part::cylinder(2, 1, palette::teal), zone);
        stage.looks[shaft] = {Part::cylinder(0.01f, 1, palette::teal).at({0, -2, 0})};
        for (int at = 0; at < 3; at++) props_.add({5.45 + 0.55 * at, 0.2 + 0.5 * at, -8}, Part::sphere(0.2f, palette::white));
    }

    void play(Round round, const std::vector<Event> &) override {
        if (round.passes(0)) props_.put_back();
    }

private:
    Props props_;
};

template <class... Kind> std::vector<std::unique_ptr<Exhibit>> make_each(Stage &stage) {
    std::vector<std::unique_ptr<Exhibit>> exhibits;
    (exhibits.push_back(std::make_unique<Kind>(stage)), ...);
    return exhibits;
}

} // namespace

std::vector<std::unique_ptr<Exhibit>> make_exhibits(Stage &stage) {
    return make_each<BeltAndPool, Shelves, Bowls, Fence, Blast, Updraught>(stage);
}
