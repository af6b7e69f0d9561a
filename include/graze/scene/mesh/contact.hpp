// Contacts of a shape with a mesh's triangles.
//
// A triangle whose own contact has a false normal (seams.hpp) gives none if a neighbour that the
// normal leads into has a deeper one. Otherwise it gives the shorter way out of its plane.
#pragma once

#include <graze/query/compound/contact.hpp>
#include <graze/query/convex/overhang.hpp>
#include <graze/scene/mesh/seams.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>

namespace graze {

template <Scalar S, Dimension D>
struct mesh_contact : contact_point<S, D> {
  std::uint32_t triangle_index = 0;

  friend bool operator==(const mesh_contact&, const mesh_contact&) = default;
};

}  // namespace graze

namespace GRAZE_PER_TARGET {

template <Spatial T>
using mesh_contact_for = mesh_contact<scalar_of<T>, dimension_of<T>>;

/// A mesh and a shape, in either order.
template <class A, class B>
concept MeshPair = MixedPair<A, B> && (Mesh<A> || Mesh<B>);

namespace detail {

template <Scalar S, Dimension D, class Geometry>
class mesh_contact_finder {
 public:
  struct found {
    std::uint32_t index = 0;
    minimum_translation<S, D> way;
    /// The way leaves the triangle's plane, and need not end on the triangle.
    bool by_plane = false;
  };

  mesh_contact_finder(const mesh_view<S, D, Geometry>& mesh, const contact_request<S, D>& asked)
      : mesh_(mesh), asked_(asked) {}

  /// `visit(found)` by rising index.
  template <class Visit>
  void each(const Visit& visit) const {
    const auto gauge = mesh_.beam_of(as_window(core_bounds(*asked_.shape)));
    mesh_.tree().in_order(gauge, [&](std::uint32_t index) {
      if (const auto own = contact_of(index)) visit(*own);
      return false;
    });
  }

  [[nodiscard]] GRAZE_NOINLINE std::optional<found> deepest() const {
    std::optional<found> best;
    each([&](const found& next) {
      if (!best ||
          is_deeper(mesh_.piece(next.index), next.way, mesh_.piece(best->index), best->way))
        best = next;
    });
    return best;
  }

  GRAZE_NOINLINE result<mesh_contact<S, D>> measure(const found& one) const {
    const core<S, D> piece = mesh_.piece(one.index);
    // Off a plane, the witnesses are the shape's deepest point and its foot on the plane.
    const auto point = with_witnesses(asked_.with(piece), one.way, !one.by_plane);
    if (!point) return point.error();
    return mesh_contact<S, D>{*point, one.index};
  }

 private:
  /// A triangle is bounded, so some move always parts it from the shape.
  [[nodiscard]] std::optional<minimum_translation<S, D>> way_from(const core<S, D>& piece) const {
    return find_minimum_translation(asked_.with(piece), asked_.preferred).value_or(std::nullopt);
  }

  [[nodiscard]] bool is_deeper(const core<S, D>& piece, const minimum_translation<S, D>& way,
                               const core<S, D>& other,
                               const minimum_translation<S, D>& other_way) const {
    return compare_depths(asked_.with(piece), way, asked_.with(other), other_way) > 0;
  }

  [[nodiscard]] GRAZE_NOINLINE std::optional<found> contact_of(std::uint32_t index) const {
    const core<S, D> piece = mesh_.piece(index);
    const auto way = way_from(piece);
    if (!way) return std::nullopt;
    const core_pair<S, D> cores = asked_.with(piece);
    const auto slopes = [&](const core<S, D>& triangle) {
      if (cores.curves() != nullptr)
        return slopes_along(way->of(cores), triangle, asked_.shape_first);
      return search<S>([&](auto lift) {
        return on_face(body_pair{lift, cores}, way->members, [&](const auto& to) {
          return slopes_along(lift, triangle, negated_if(asked_.shape_first, way->normal(to)));
        });
      });
    };
    bool is_false = false;
    const auto takes_over = [&](const core<S, D>& neighbour) {
      is_false = true;
      const auto other = way_from(neighbour);
      return other && is_deeper(neighbour, *other, piece, *way);
    };
    const auto is_touched = [&](const core<S, D>& part) { return has_witness(part, cores, *way); };
    if (leads_into(mesh_, index, slopes, is_touched, takes_over)) return std::nullopt;
    if constexpr (D::size == 3) {
      if (const auto out = is_false ? off_plane(piece) : std::nullopt)
        return found{index, *out, true};
    }
    return found{index, *way};
  }

  /// Whether the triangle's witness, which is on the line of a segment, lies between its ends. For
  /// a cylinder or cone, it is enough that the segment is touched.
  [[nodiscard]] GRAZE_NOINLINE bool has_witness(const core<S, D>& part,
                                                const core_pair<S, D>& cores,
                                                const minimum_translation<S, D>& way) const {
    if (cores.curves() != nullptr) return cores_meet(part, *asked_.shape, false);
    const witness_place place = place_witness(cores, way);
    const vec<S, D> origin = part.origin();
    return search<S>([&](auto lift) {
      const auto w = witness_of(lift, cores, way, place, asked_.shape_first ? 1 : 0, origin).base;
      return is_between_ends(lift, part, origin, w);
    });
  }

  /// p counts from the origin.
  template <class Lift, class Ratio>
  GRAZE_NOINLINE static bool is_between_ends(Lift lift, const core<S, D>& part,
                                             const vec<S, D>& origin, const Ratio& p) {
    const body<Lift, D> line{lift, part, origin};
    const auto a = line.position(0);
    const auto b = line.position(1);
    for (std::size_t k = 0; k < D::size; ++k) {
      if (lift.sign(p.a[k] * a.d - a.a[k] * p.d) * lift.sign(p.a[k] * b.d - b.a[k] * p.d) > 0) {
        return false;
      }
    }
    return true;
  }

  /// The shorter way out of the plane; on a tie, to the side that sees the corners run
  /// counter-clockwise. None if there is no plane, or the shape has no end on either side.
  [[nodiscard]] GRAZE_NOINLINE std::optional<minimum_translation<S, D>> off_plane(
      const core<S, D>& piece) const {
    const core_pair<S, D> cores{&piece, asked_.shape};
    const int own = asked_.shape_first ? 1 : 0;
    return exactly<S>([&](auto lift) -> std::optional<minimum_translation<S, D>> {
      const body_pair pair{lift, cores};
      const auto n = normal_of(pair.a, {0, 1, 2});
      const bool to_front = !is_endless(lift, pair.b, -n);
      const bool to_back = !is_endless(lift, pair.b, n);
      if (lift.leading_sign(n) == 0 || !(to_front || to_back)) return std::nullopt;
      if (cores.curves() != nullptr)
        return minimum_translation<S, D>{{.holds_target = true}, 1, asked_.preferred, true};
      const int lowest = furthest(lift, pair.b, -n);
      const int highest = furthest(lift, pair.b, n);
      const auto low = pair.difference(0, lowest);
      const auto high = pair.difference(0, highest);
      const bool back =
          !to_front || (to_back && lift.sign(dot(n, low.a) * high.d + dot(n, high.a) * low.d) < 0);

      minimum_translation<S, D> out;
      out.members = simplex_pair{}.with({own, 1}).with({own, 2});
      out.members.members[asked_.shape_first ? 0 : 1].id = back ? highest : lowest;
      out.depth_sign = back ? lift.sign(dot(n, high.a)) : -lift.sign(dot(n, low.a));
      for (std::size_t k = 0; k < D::size; ++k) {
        out.lean[k] = S(back == asked_.shape_first ? lift.sign(n[k]) : -lift.sign(n[k]));
      }
      return out;
    });
  }

  mesh_view<S, D, Geometry> mesh_;
  contact_request<S, D> asked_;
};

template <class A, class B>
result<std::optional<mesh_contact_for<A>>> deepest_on_mesh(const A& a, const B& b,
                                                           const vec_of<A>& preferred) {
  using answer = std::optional<mesh_contact_for<A>>;
  if (!is_finite(preferred)) return errc::not_finite;
  return with_request(a, b, preferred, [](const auto& mesh, const auto& asked) {
    const mesh_contact_finder finder{mesh.surface(), asked};
    const auto deepest = finder.deepest();
    if (!deepest) return result<answer>{answer{}};
    const auto found = finder.measure(*deepest);
    return found ? result<answer>{answer{*found}} : result<answer>{found.error()};
  });
}

/// Lets `for_each_contact` see the same contacts.
template <Mesh M>
struct contact_finder<M> {
  template <class Request, class Sink>
  static errc find(const M& mesh, const Request& asked, Sink& sink) {
    const mesh_contact_finder finder{mesh.surface(), asked};
    const auto give = [&](const auto& found) { sink.outright(finder.measure(found).value()); };
    if constexpr (!std::same_as<Sink, deepest_contact<scalar_of<M>, dimension_of<M>>>) {
      finder.each(give);
    } else if (const auto deepest = finder.deepest()) {
      give(*deepest);
    }
    return {};
  }
};

}  // namespace detail

/// The deepest that `for_each_triangle_contact` gives; of equal ones, the first. It is empty only
/// if they are apart.
template <Shape A, template <class, class> class M, Scalar S, Dimension D>
  requires MeshFor<M<S, D>, A>
result<std::optional<mesh_contact<S, D>>> try_contact(const A& shape, const M<S, D>& mesh,
                                                      const vec_of<A>& preferred = {}) {
  return detail::deepest_on_mesh(shape, mesh, preferred);
}

template <Shape A, template <class, class> class M, Scalar S, Dimension D>
  requires MeshFor<M<S, D>, A>
std::optional<mesh_contact<S, D>> contact(const A& shape, const M<S, D>& mesh,
                                          const vec_of<A>& preferred = {}) {
  return try_contact(shape, mesh, preferred).value();
}

template <Shape B, template <class, class> class M, Scalar S, Dimension D>
  requires MeshFor<M<S, D>, B>
result<std::optional<mesh_contact<S, D>>> try_contact(const M<S, D>& mesh, const B& shape,
                                                      const vec_of<B>& preferred = {}) {
  return detail::deepest_on_mesh(mesh, shape, preferred);
}

template <Shape B, template <class, class> class M, Scalar S, Dimension D>
  requires MeshFor<M<S, D>, B>
std::optional<mesh_contact<S, D>> contact(const M<S, D>& mesh, const B& shape,
                                          const vec_of<B>& preferred = {}) {
  return try_contact(mesh, shape, preferred).value();
}

/// `visit(mesh_contact)` by rising index, at most once for each triangle.
template <class A, class B, std::invocable<const mesh_contact_for<A>&> Visit>
  requires MeshPair<A, B>
void for_each_triangle_contact(const A& a, const B& b, Visit visit,
                               const vec_of<A>& preferred = {}) {
  detail::require_finite(preferred);
  detail::with_request(a, b, preferred, [&](const auto& mesh, const auto& asked) {
    const detail::mesh_contact_finder finder{mesh.surface(), asked};
    finder.each([&](const auto& found) { visit(finder.measure(found).value()); });
  });
}

}  // namespace GRAZE_PER_TARGET
