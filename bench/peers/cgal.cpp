// CGAL's exact predicates against a triangle, and its AABB tree.
#include <CGAL/AABB_traits.h>
#include <CGAL/AABB_tree.h>
#include <CGAL/AABB_triangle_primitive.h>
#include <CGAL/Exact_predicates_inexact_constructions_kernel.h>
#include <CGAL/Simple_cartesian.h>

#include <utility>

#include "harness/contest.hpp"
#include "harness/meshes.hpp"

namespace bench {
namespace {

using exact = CGAL::Exact_predicates_inexact_constructions_kernel;

exact::Point_3 point_of(const place& p) { return {p.x, p.y, p.z}; }

exact::Triangle_3 triangle_of(const figure& x) {
  return {point_of(x.at[0]), point_of(x.at[1]), point_of(x.at[2])};
}

void compete(const contest& in, const trials& cases, entries& out) {
  if (in.b != kind::triangle) return;
  const auto add = [&](kind what, auto make) {
    if (in.a != what) return;
    out.push_back(timed(
        "CGAL",
        each_of(cases, [&](const trial& x) { return std::pair{make(x.a), triangle_of(x.b)}; }),
        [](const auto& x) -> bool { return CGAL::do_intersect(x.first, x.second); }));
  };
  add(kind::ray, [](const figure& x) {
    return exact::Ray_3{point_of(x.at[0]), point_of(x.at[0] + x.extent)};
  });
  add(kind::segment,
      [](const figure& x) { return exact::Segment_3{point_of(x.at[0]), point_of(x.at[1])}; });
  add(kind::triangle, triangle_of);
  add(kind::aabb,
      [](const figure& x) { return point_of(x.at[0]).bbox() + point_of(x.at[1]).bbox(); });
}

/// In plain doubles, CGAL's quickest kernel, which is not exact.
class cgal_caster {
  using kernel = CGAL::Simple_cartesian<double>;
  using soup = std::vector<kernel::Triangle_3>;
  using primitive = CGAL::AABB_triangle_primitive<kernel, soup::const_iterator>;

 public:
  explicit cgal_caster(const model& source) {
    for (const auto& [a, b, c] : source.faces) {
      const kernel::Triangle_3 next{at(source.points[a]), at(source.points[b]),
                                    at(source.points[c])};
      if (!next.is_degenerate()) faces_.push_back(next);
    }
    tree_.rebuild(faces_.cbegin(), faces_.cend());
  }

  static kernel::Ray_3 aim(const sight& ray) {
    return {at(ray.origin), at(ray.origin + ray.direction)};
  }
  [[nodiscard]] bool cast(const kernel::Ray_3& ray) const {
    auto found = tree_.first_intersection(ray);
    keep(found);
    return found.has_value();
  }

 private:
  static kernel::Point_3 at(const place& p) { return {p.x, p.y, p.z}; }

  soup faces_;
  CGAL::AABB_tree<CGAL::AABB_traits<kernel, primitive>> tree_;
};

[[maybe_unused]] const bool registered = [] {
  enter_peer({"closed"}, compete);
  enter_caster<cgal_caster>("CGAL");
  return true;
}();

}  // namespace
}  // namespace bench
