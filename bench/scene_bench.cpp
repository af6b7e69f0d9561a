// Batches beside a textbook float loop, per item; and how a tree's costs grow with its size.
#include <graze/scene/batch.hpp>
#include <graze/scene/tree.hpp>
#include <graze/shape/camera.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

#include "row.hpp"
#include "textbook/pairs.hpp"

namespace bench {
namespace {

using graze::fixed64;

namespace by_the_book {

using namespace textbook;

bool meets(const auto& a, const auto& b) { return textbook::intersects(a, b); }
bool meets(const ball& a, const aabb& b) { return textbook::intersects(b, a); }

bool meets(const aabb& a, const aabb& b) {
  return graze::detail::every_axis<d3>([&](std::size_t k) {
    return std::max(a.min()[k], b.min()[k]) <= std::min(a.max()[k], b.max()[k]);
  });
}

bool meets(const ray& r, const ball& b) {
  const vec offset = b.center() - r.origin();
  const float closing = std::max(dot(offset, r.direction()), 0.0F);
  const float outside = dot(offset, offset) - b.radius() * b.radius();
  return closing * closing >= outside * dot(r.direction(), r.direction());
}

/// The plane if the centre is over the face, else the three edges.
bool meets(const ball& s, const triangle& t) {
  const std::array<vec, 3> p{t.a() - s.center(), t.b() - s.center(), t.c() - s.center()};
  const vec normal = cross(p[1] - p[0], p[2] - p[0]);
  const float limit = s.radius() * s.radius();
  const float height = dot(p[0], normal);
  if (height * height > limit * dot(normal, normal)) return false;
  bool over = true;
  for (std::size_t i = 0; i < 3; ++i) {
    const vec edge = p[(i + 1) % 3] - p[i];
    const vec foot = p[i] + edge * textbook::clamp(-dot(p[i], edge) / dot(edge, edge), 0, 1);
    if (dot(foot, foot) <= limit) return true;
    over = over && dot(cross(p[i], edge), normal) >= 0;
  }
  return over;
}

/// Akenine-Möller's thirteen axes.
bool meets(const aabb& box, const triangle& t) {
  const vec half = (box.max() - box.min()) * 0.5F;
  const vec center = box.min() + half;
  const vec a = t.a() - center, b = t.b() - center, c = t.c() - center;
  const auto parts = [&](const vec& n) {
    const auto [low, high] = std::minmax({dot(a, n), dot(b, n), dot(c, n)});
    return std::max(low, -high) > dot(half, {std::abs(n.x), std::abs(n.y), std::abs(n.z)});
  };
  for (std::size_t k = 0; k < 3; ++k) {
    if (std::max(std::min({a[k], b[k], c[k]}), -std::max({a[k], b[k], c[k]})) > half[k])
      return false;
  }
  for (const vec& e : {b - a, c - b, a - c}) {
    if (parts({0, -e.z, e.y}) || parts({e.z, 0, -e.x}) || parts({-e.y, e.x, 0})) return false;
  }
  return !parts(cross(b - a, c - a));
}

/// A frustum's planes in the world, with unit normals.
struct planes {
  std::array<vec, 6> normals;
  std::array<float, 6> levels{};

  explicit planes(const graze::frustum<float, d3>& view) {
    const frame camera{{}, axes_of(view.frame().rotation())};
    std::size_t i = 0;
    for (const auto& side : view.planes()) {
      const float size = std::sqrt(dot(side.normal(), side.normal()));
      normals[i] = camera.world_point(side.normal() / size);
      levels[i] = (dot(side.normal(), side.origin()) + side.offset()) / size +
                  dot(normals[i], view.frame().position());
      ++i;
    }
  }

  template <class Reach>
  [[nodiscard]] bool see(const vec& center, const Reach& reach) const {
    for (std::size_t i = 0; i < 6; ++i) {
      if (dot(normals[i], center) - reach(normals[i]) > levels[i]) return false;
    }
    return true;
  }
};

bool meets(const planes& view, const ball& b) {
  return view.see(b.center(), [&](const vec&) { return b.radius(); });
}

bool meets(const planes& view, const aabb& b) {
  const vec half = (b.max() - b.min()) * 0.5F;
  return view.see(b.min() + half, [&](const vec& n) {
    return dot(half, {std::abs(n.x), std::abs(n.y), std::abs(n.z)});
  });
}

auto prepared(const auto& shape) { return shape; }
planes prepared(const graze::frustum<float, d3>& view) { return planes{view}; }

/// Lists without a branch, which is the loop at its best.
template <class A, class T>
GRAZE_NOINLINE GRAZE_FLATTEN std::size_t list(const A& shape, const std::vector<T>& items,
                                              std::vector<std::size_t>& out) {
  const auto a = prepared(shape);
  std::size_t count = 0;
  for (std::size_t i = 0; i < items.size(); ++i) {
    out[count] = i;
    count += meets(a, items[i]) ? 1U : 0U;
  }
  return count;
}

}  // namespace by_the_book

template <class A, class T>
std::size_t list(const A& a, const graze::batch<T>& items, std::vector<std::size_t>& out) {
  if constexpr (graze::detail::Is<A, graze::frustum>) {
    return all_visible(a, items, out).size;
  } else {
    return all_overlaps(a, items, out).size;
  }
}

constexpr std::size_t batch_size = 4096;
constexpr std::size_t query_count = 32;

/// Throws unless both find the same number of hits, but for rounding.
template <class Query, class Item>
void add_batch(const std::string& name, Query query, Item item) {
  const auto hits_of = [](const auto& queries, const auto& items, std::vector<std::size_t>& out) {
    using by_the_book::list;
    using bench::list;
    std::size_t hits = 0;
    for (const auto& a : queries) hits += list(a, items, out);
    return hits;
  };
  const auto time = [=](benchmark::State& state, const auto& queries, const auto& items) {
    std::vector<std::size_t> out(batch_size);
    std::size_t hits = 0;
    while (state.KeepRunningBatch(batch_size * query_count)) hits = hits_of(queries, items, out);
    const std::size_t wanted =
        hits_of(cases_of<float>(query, query_count), cases_of<float>(item, batch_size), out);
    if (hits == 0 || std::max(hits, wanted) - std::min(hits, wanted) > wanted / 1000) {
      throw std::runtime_error{name + ": the batch and the textbook disagree"};
    }
  };
  benchmark::RegisterBenchmark((name + "/textbook").c_str(), [=](benchmark::State& state) {
    time(state, cases_of<float>(query, query_count), cases_of<float>(item, batch_size));
  });
  benchmark::RegisterBenchmark((name + "/fixed64").c_str(), [=](benchmark::State& state) {
    time(state, cases_of<fixed64>(query, query_count),
         graze::batch{cases_of<fixed64>(item, batch_size)});
  });
}

/// Items within `range` of zero.
void add_batches(const std::string& suffix, double range) {
  const auto balls = [=](auto& roll) { return roll.ball(range); };
  const auto boxes = [=](auto& roll) { return roll.aabb(range); };
  const auto triangles = [=](auto& roll) { return roll.triangle(range); };
  const auto ball = [](auto& roll) { return roll.ball(1); };
  const auto box = [](auto& roll) { return roll.aabb(1); };
  const auto ray = [](auto& roll) { return roll.ray_at({}, 1); };
  const auto view = []<class S>(dice<S>& roll) {
    const graze::pose<S, d3> camera{roll.place(1), roll.rotation()};
    return graze::perspective_frustum(camera, S{1}, S{1}, S{1} / S{8}, S{8});
  };
  add_batch("batch/ball-balls" + suffix, ball, balls);
  add_batch("batch/ball-boxes" + suffix, ball, boxes);
  add_batch("batch/ball-triangles" + suffix, ball, triangles);
  add_batch("batch/box-balls" + suffix, box, balls);
  add_batch("batch/box-boxes" + suffix, box, boxes);
  add_batch("batch/box-triangles" + suffix, box, triangles);
  add_batch("batch/ray-balls" + suffix, ray, balls);
  add_batch("batch/ray-boxes" + suffix, ray, boxes);
  add_batch("batch/ray-triangles" + suffix, ray, triangles);
  add_batch("batch/frustum-balls" + suffix, view, balls);
  add_batch("batch/frustum-boxes" + suffix, view, boxes);
}

/// Boxes at one density whatever their number, so that a query has as many results in each.
struct crowd {
  using box = graze::aabb<fixed64, d3>;

  double range;
  std::vector<box> boxes;
  graze::dynamic_tree<box> tree;

  explicit crowd(std::size_t count)
      : range(2.5 * std::cbrt(static_cast<double>(count))),
        boxes(cases_of<fixed64>([this](auto& roll) { return roll.aabb(range); }, count)),
        tree(boxes) {
    std::printf("A tree of %zu boxes: %zu bytes for each, %zu box tests in an overlap query.\n",
                count, tree.allocated_bytes() / count, tests_per_query());
  }

  /// The same boxes, put in one by one. Its memory is in no order, as after many edits.
  graze::dynamic_tree<box>& inserted() {
    for (std::size_t i = grown_.size(); i < boxes.size(); ++i) grown_.insert(i, boxes[i]);
    return grown_;
  }

  /// The work, which unlike the time does not depend on what fits the caches.
  [[nodiscard]] std::size_t tests_per_query() const {
    constexpr std::size_t queries = 1000;
    std::size_t tests = 0;
    for (std::size_t i = 0; i < queries; ++i) {
      const auto region = graze::detail::broad::region_of(boxes[i]);
      tree.selection().all->places.any_in([&](const auto& cover) { return ++tests, region(cover); },
                                          [](auto) { return false; });
    }
    return tests / queries;
  }

 private:
  graze::dynamic_tree<box> grown_;
};

template <class Make, class Query>
void time_queries(benchmark::State& state, const Make& make, double range, const Query& query) {
  // The extra number keeps these out of step with the boxes, which have the same seed.
  const auto cases =
      cases_of<fixed64>([&](auto& roll) { return roll.size(), make(roll, range); }, 4096);
  while (state.KeepRunningBatch(std::ssize(cases))) {
    for (const auto& next : cases) benchmark::DoNotOptimize(query(next));
  }
}

void add_trees(std::size_t count) {
  const auto kept = std::make_shared<std::unique_ptr<crowd>>();
  const auto add = [&](const std::string& name, auto run) {
    const std::string row = "tree/" + name + "/" + std::to_string(count) + "/fixed64";
    benchmark::RegisterBenchmark(row.c_str(), [=](benchmark::State& state) {
      if (!*kept) *kept = std::make_unique<crowd>(count);
      run(state, **kept);
    });
  };
  const auto add_query = [&](const std::string& name, auto make, auto query) {
    add(name, [=](benchmark::State& state, crowd& scene) {
      time_queries(state, make, scene.range,
                   [&](const auto& next) { return query(next, scene.tree); });
    });
  };
  const auto per_object = static_cast<benchmark::IterationCount>(count);

  add("build-per-object", [=](benchmark::State& state, crowd& scene) {
    while (state.KeepRunningBatch(per_object)) {
      benchmark::DoNotOptimize(graze::dynamic_tree<crowd::box>{scene.boxes}.size());
    }
  });
  add("pairs-per-object", [=](benchmark::State& state, crowd& scene) {
    while (state.KeepRunningBatch(per_object)) {
      benchmark::DoNotOptimize(all_pairs(scene.tree, [](const auto&) {}));
    }
  });
  add("move", [=](benchmark::State& state, crowd& scene) {
    // Each jumps to the place of the next, and back.
    auto& tree = scene.inserted();
    std::size_t i = 0;
    while (state.KeepRunningBatch(2)) {
      i = (i + 7919) % (count - 1);
      const auto handle = tree.find(i).value_or(graze::tree_handle{});
      tree.move(handle, scene.boxes[i + 1]);
      tree.move(handle, scene.boxes[i]);
    }
  });
  const auto rays = [](auto& roll, double range) {
    return graze::ray{roll.place(range), roll.on_sphere(1)};
  };
  add_query("first-hit", rays,
            [](const auto& ray, const auto& tree) { return first_hit(ray, tree); });
  add("first-hit-inserted", [=](benchmark::State& state, crowd& scene) {
    time_queries(state, rays, scene.range,
                 [&tree = scene.inserted()](const auto& ray) { return first_hit(ray, tree); });
  });
  add_query(
      "overlaps", [](auto& roll, double range) { return roll.ball(range); },
      [](const auto& ball, const auto& tree) {
        return all_overlaps(ball, tree, [](const auto&) {});
      });
  add_query(
      "nearest", [](auto& roll, double range) { return roll.place(range); },
      [](const auto& p, const auto& tree) { return nearest_object(p, tree); });
}

[[maybe_unused]] const bool registered = [] {
  add_batches("", 12);
  add_batches("/dense", 2);
  for (const std::size_t count : {10'000U, 100'000U, 1'000'000U}) add_trees(count);
  return true;
}();

}  // namespace
}  // namespace bench
