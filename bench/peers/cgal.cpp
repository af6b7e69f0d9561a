// Rays through CGAL's AABB tree.
#define CGAL_DISABLE_GMP 1
#include <CGAL/AABB_traits.h>
#include <CGAL/AABB_tree.h>
#include <CGAL/AABB_triangle_primitive.h>
#include <CGAL/Simple_cartesian.h>

#include "meshes.hpp"

namespace bench::meshes {
namespace {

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

  static kernel::Ray_3 aim(const sight& ray) { return {at(ray.origin()), at(ray.point_at(1))}; }
  [[nodiscard]] bool cast(const kernel::Ray_3& ray) const {
    auto found = tree_.first_intersection(ray);
    benchmark::DoNotOptimize(found);
    return found.has_value();
  }

 private:
  static kernel::Point_3 at(const position& p) { return {p.x, p.y, p.z}; }

  soup faces_;
  CGAL::AABB_tree<CGAL::AABB_traits<kernel, primitive>> tree_;
};

[[maybe_unused]] const bool registered = add_column<cgal_caster>("CGAL");

}  // namespace
}  // namespace bench::meshes
