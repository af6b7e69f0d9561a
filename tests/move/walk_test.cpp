// Seeded random walks on whole levels: never inside, never through, never stuck.
#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <filesystem>
#include <numbers>
#include <string>
#include <vector>

#include "../../examples/demo/obj.hpp"
#include "world.hpp"

namespace graze::moves::walks {
namespace {

/// Rough terraces, with walls between them that are not quite upright.
demo::obj_file generated_level() {
  constexpr std::size_t side = 12;
  dice roll;
  demo::obj_file out;
  for (std::size_t i = 0; i < side * side; ++i) {
    const std::size_t x = i % side, z = i / side;
    const auto place = [&](std::size_t k) {
      return std::floor(static_cast<double>(k) / 2) * 2 + (k % 2 == 0 ? 0 : uniform(roll, 1.7, 2));
    };
    const auto terrace = static_cast<double>((x / 2 * 3 + z / 2 * 2) % 5);
    out.vertices.push_back({place(x), terrace * 0.3 + uniform(roll, 0, 0.1), place(z)});
    if (x == 0 || z == 0) continue;
    out.triangles.push_back({i, i - side, i - 1});
    out.triangles.push_back({i - 1, i - side, i - side - 1});
  }
  return out;
}

template <class S>
class walker {
  using V = vec<S, d3>;

 public:
  explicit walker(const demo::obj_file& file)
      : level_(mesh_of<S>(file)), twin_(mesh_of<fixed64>(file)) {}

  /// `body_at(x, y, z)` makes a body that holds a ball of radius 0.4 round its centre.
  template <class Make>
  void walk(const Make& body_at, int frames) {
    auto body = spawn(body_at);
    double heading = 0, rise = 0;
    for (int frame = 0; frame < frames && !testing::Test::HasFailure(); ++frame) {
      if (frame % 60 == 59 || foot_of(body) < foot_of(level_) - 1) body = spawn(body_at);
      if (frame % 12 == 0) heading = uniform(roll_, 0, 2 * std::numbers::pi);
      SCOPED_TRACE(text_of(bounds(body).center()) + " heading " + std::to_string(heading));
      const bool is_character = frame / 60 % 2 == 0;
      const V motion = toward(heading, is_character ? rise : -0.15);
      const auto moved = [&](const V& by) {
        return is_character ? move_character(body, by, level_).displacement
                            : move_and_slide(body, by, level_).displacement;
      };
      V displacement;
      if (is_character) {
        const auto step = move_character(body, motion, level_);
        EXPECT_FALSE(step.crushed);
        if (step.grounded) {
          ++grounded;
          EXPECT_GT(real(step.ground_normal.y), std::cos(0.801));
          EXPECT_LT(real(distance(translated(body, step.displacement), level_).value), 1e-3);
          if (frame % 5 == 0) check_rest(translated(body, step.displacement));
        }
        rise = !step.grounded ? std::max(rise - 0.02, -0.2) : roll_.one_in(30) ? 0.15 : -0.02;
        displacement = step.displacement;
      } else {
        displacement = move_and_slide(body, motion, level_).displacement;
        check_progress(body, motion, displacement);
      }
      if (std::hypot(real(displacement.x), real(displacement.z)) < 0.01) {
        ++held;
        bool is_free = false;
        for (int k = 0; k <= 8 && !is_free; ++k) {
          const V by = k < 8 ? toward(k * std::numbers::pi / 4, -0.02) : at<S>(0, 0.15, 0);
          is_free = gap_between(moved(by), {}) > 0.05;
        }
        EXPECT_TRUE(is_free) << "stuck";
      }
      const V centre = bounds(body).center();
      body = translated(body, displacement);
      EXPECT_FALSE(penetrates(body, level_)) << "inside";
      EXPECT_FALSE(intersects(segment{centre, bounds(body).center()}, level_)) << "through";
    }
  }

  int grounded = 0, held = 0, compared = 0;

 private:
  template <class T>
  static triangle_mesh<T, d3> mesh_of(const demo::obj_file& file) {
    std::vector<vec<T, d3>> points;
    for (const auto& [x, y, z] : file.vertices) points.push_back(shared<T>(at<double>(x, y, z)));
    return {points, file.triangles};
  }

  /// The nearest that every scalar holds.
  template <class T, class Value>
  static auto shared(const Value& x) {
    return scalar_cast<T>(scalar_cast<float>(scalar_cast<fixed64>(x)));
  }

  static V toward(double heading, double rise) {
    return shared<S>(at<double>(0.15 * std::cos(heading), rise, 0.15 * std::sin(heading)));
  }

  /// Once it has closed a gap of a few units, gravity no longer moves it.
  template <class Body>
  void check_rest(Body body) {
    const V gravity = at<S>(0, -0.125, 0);
    const auto first = move_character(body, gravity, level_);
    EXPECT_TRUE(is_near(first.displacement, V{}, 64 * unit_at<S>(32)));
    body = translated(body, first.displacement);
    const auto second = move_character(body, gravity, level_);
    EXPECT_TRUE(first.grounded && second.grounded);
    EXPECT_TRUE(translated(body, second.displacement) == body) << text_of(second.displacement);
  }

  /// A slide gets about as near to its wish as one in fixed64, whose unit is far from this one.
  template <class Body>
  void check_progress(const Body& body, const V& motion, const V& displacement) {
    if (std::same_as<S, fixed64>) return;
    const auto wish = scalar_cast<fixed64>(motion);
    auto other = scalar_cast<fixed64>(body);
    other = translated(other, push_out(other, twin_));
    ++compared;
    EXPECT_LT(gap_between(displacement, motion),
              gap_between(move_and_slide(other, wish, twin_).displacement, wish) + 1e-3)
        << "it falls behind";
  }

  template <class Make>
  auto spawn(const Make& body_at) {
    const auto& box = level_.vertex_box();
    const auto along = [&](std::size_t k, double extra) {
      return uniform(roll_, real(box.min()[k]), real(box.max()[k]) + extra);
    };
    for (;;) {
      const V p = at<S>(along(0, 0), along(1, 1), along(2, 0));
      const auto ground = raycast(ray{p, at<S>(0, -1, 0)}, level_);
      if (!ground) continue;
      const auto body = body_at(real(p.x), real(p.y - ground->t) + 0.3, real(p.z));
      if (!penetrates(body, level_)) return body;
    }
  }

  triangle_mesh<S, d3> level_;
  triangle_mesh<fixed64, d3> twin_;
  dice roll_;
};

/// GRAZE_WALK_FRAMES asks for a longer walk.
template <class S>
void walk_on(const demo::obj_file& file) {
  const char* asked = std::getenv("GRAZE_WALK_FRAMES");  // NOLINT(concurrency-mt-unsafe)
  const int frames = asked != nullptr ? std::stoi(asked) : 240;
  walker<S> walks{file};
  walks.walk(person<S>, frames);
  walks.walk(crate<S>, frames);
  EXPECT_GT(walks.grounded, frames / 5);
  EXPECT_GE(walks.compared, (std::same_as<S, fixed64> ? 0 : frames / 2));
}

template <class S>
class Walks : public testing::Test {};
TYPED_TEST_SUITE(Walks, scalars);

TYPED_TEST(Walks, OnAGeneratedLevel) { walk_on<TypeParam>(generated_level()); }

TYPED_TEST(Walks, OnRealLevels) {
  for (const char* name : {"map", "building", "hills"}) {
    const std::string path =
        std::string{GRAZE_SOURCE_DIR "/../shared/data/levels/"} + name + ".obj";
    if (!std::filesystem::exists(path)) GTEST_SKIP() << path << " is absent";
    SCOPED_TRACE(name);
    walk_on<TypeParam>(demo::read_obj(path));
  }
}

}  // namespace
}  // namespace graze::moves::walks
