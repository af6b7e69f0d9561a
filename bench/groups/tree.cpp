// How a tree's costs grow with its size, in `fixed64`. A frame's times are for each object.
#include <graze/scene/tree.hpp>

#include <cmath>
#include <cstdio>
#include <string>
#include <vector>

#include "harness/crowds.hpp"
#include "harness/shapes.hpp"

namespace bench {
namespace {

using box = graze::aabb<fixed64, d3>;
using tree = graze::dynamic_tree<box>;

/// Boxes at one density whatever their number, so that a query has as many results in each.
struct crowd {
  double range;
  std::vector<box> boxes;
  tree built;
  /// The same boxes, put in one by one. Its memory is in no order, as after many edits.
  tree grown;

  explicit crowd(std::size_t count)
      : range(2.5 * std::cbrt(static_cast<double>(count))),
        boxes(each_of(scattered(kind::aabb, count, range, 1), shape_from<fixed64, kind::aabb>)),
        built(boxes) {
    for (std::size_t i = 0; i < count; ++i) grown.insert(i, boxes[i]);
    std::printf("A tree of %zu boxes: %zu bytes for each, %zu box tests in an overlap query.\n",
                count, built.allocated_bytes() / count, tests_per_query());
  }

  /// The work, which unlike the time does not depend on what fits the caches.
  [[nodiscard]] std::size_t tests_per_query() const {
    constexpr std::size_t queries = 1000;
    std::size_t tests = 0;
    for (std::size_t i = 0; i < queries; ++i) {
      const auto region = graze::detail::broad::region_of(boxes[i]);
      built.selection().all->places.any_in(
          [&](const auto& cover) { return ++tests, region(cover); }, [](auto) { return false; });
    }
    return tests / queries;
  }

  template <kind K>
  [[nodiscard]] auto probes() const {
    return each_of(scattered(K, 4096, range, 2), shape_from<fixed64, K>);
  }
};

void add_trees(std::size_t count) {
  const auto scene = on_demand([count] { return crowd{count}; });
  const auto add = [&](const std::string& name, auto cases, auto query) {
    const auto prepare = [=] {
      return alone("fixed64", cases(scene()),
                   [query, &all = scene()](const auto& x) { return query(x, all); });
    };
    const bool whole = name.ends_with("-per-object");
    add_row({"tree/" + name + '/' + std::to_string(count), prepare, demand::none, whole ? 1 : 5,
             whole ? count : 1});
  };
  const auto once = [](const crowd&) { return std::vector{0}; };
  const auto rays = [](const crowd& all) { return all.probes<kind::ray>(); };
  const auto balls = [](const crowd& all) { return all.probes<kind::ball>(); };
  const auto indices = [count](const crowd&) {
    std::vector<std::size_t> out;
    for (std::size_t i = 0; i < 4096; ++i) out.push_back(i / 2 * 7919 % (count - 1) * 2 + i % 2);
    return out;
  };
  add("build-per-object", once, [](int, const crowd& all) { return tree{all.boxes}.size(); });
  add("pairs-per-object", once,
      [](int, const crowd& all) { return all_pairs(all.built, [](const auto&) {}); });
  add("first-hit", rays,
      [](const auto& ray, const crowd& all) { return first_hit(ray, all.built); });
  add("overlaps", balls, [](const auto& ball, const crowd& all) {
    return all_overlaps(ball, all.built, [](const auto&) {});
  });
  add("nearest", balls,
      [](const auto& ball, const crowd& all) { return nearest_object(ball.center(), all.built); });
  add("first-hit-after-inserts", rays,
      [](const auto& ray, const crowd& all) { return first_hit(ray, all.grown); });
  // Each jumps to the place of the next, and back.
  add("find-and-move", indices, [](std::size_t step, crowd& all) {
    const auto handle = all.grown.find(step / 2).value_or(graze::tree_handle{});
    all.grown.move(handle, all.boxes[step / 2 + 1 - step % 2]);
    return handle;
  });
}

class graze_tree {
 public:
  static box convert(const figure& x) { return shape_from<fixed64, kind::aabb>(x); }

  graze_tree(const std::vector<box>& boxes, double margin)
      : tree_(boxes), handles_(tree_.handles()), margin_(static_cast<fixed64>(margin)) {}

  void move_to(const std::vector<box>& boxes) {
    for (std::size_t i = 0; i < boxes.size(); ++i) tree_.move(handles_[i], boxes[i]);
  }

  [[nodiscard]] std::size_t count_pairs() const {
    return (margin_ == 0 ? all_pairs(tree_) : all_pairs_within(tree_, margin_)).size();
  }
  [[nodiscard]] std::size_t count_pairs(const graze_tree& other) const {
    return all_pairs(tree_, other.tree_).size();
  }

 private:
  tree tree_;
  std::vector<graze::tree_handle> handles_;
  fixed64 margin_;
};

/// A step is up to a twentieth of a box's width along each axis.
crowd_frames frames_of(std::size_t count) {
  const double range = 2.5 * std::cbrt(static_cast<double>(count));
  const auto start = scattered(kind::aabb, count, range, 1);
  crowd_frames out{start, start, scattered(kind::aabb, count, range, 2)};
  const auto steps = scattered(kind::ball, count, 0.1, 3);
  for (std::size_t i = 0; i < count; ++i) {
    for (place& corner : out.stepped[i].at) corner = stored(corner + steps[i].at[0]);
  }
  return out;
}

void add_frames(std::size_t count) {
  const auto frames = on_demand([count] { return frames_of(count); });
  const auto add = [&](const std::string& name, crowd_job job, demand checks) {
    const auto prepare = [=] {
      entries out;
      out.push_back(crowd_entry<graze_tree>("fixed64", job, frames()));
      for (const crowd_contender peer : crowd_peers()) out.push_back(peer(job, frames()));
      return out;
    };
    add_row({"tree/frame-" + name + '/' + std::to_string(count), prepare, checks, 3, count});
  };
  add("step", crowd_job::step, demand::none);
  add("jump", crowd_job::jump, demand::none);
  add("pairs", crowd_job::pairs, demand::same_values);
  add("pairs-between", crowd_job::pairs_between, demand::same_values);
  add("pairs-within", crowd_job::pairs_within, demand::same_values);
}

[[maybe_unused]] const bool registered = [] {
  for (const std::size_t count : {10'000U, 100'000U, 1'000'000U}) add_trees(count);
  for (const std::size_t count : {20'000U, 200'000U}) add_frames(count);
  return true;
}();

}  // namespace
}  // namespace bench
