#pragma once

#include <graze/query/compound/cast.hpp>
#include <graze/scene/mesh/sight.hpp>

#include <array>
#include <cstdint>
#include <optional>
#include <type_traits>

GRAZE_PRECISE_BEGIN

namespace graze {

template <Scalar S, Dimension D>
struct mesh_hit : hit<S, D> {
  std::uint32_t triangle_index = 0;

  friend bool operator==(const mesh_hit&, const mesh_hit&) = default;
};

}  // namespace graze

namespace GRAZE_PER_TARGET {

template <Spatial T>
using mesh_hit_for = mesh_hit<scalar_of<T>, dimension_of<T>>;

namespace detail {

/// Whether a mesh type has a pose and a scale.
template <class M>
inline constexpr bool is_placed = requires(const M mesh) { mesh.scale(); };

template <Path P, bool Placed, class Geometry>
class mesh_caster {
  using S = scalar_of<P>;
  using D = dimension_of<P>;
  using corners = typename Geometry::corner_list;

 public:
  mesh_caster(const P& path, const mesh_view<S, D, Geometry>& mesh) : path_(&path), mesh_(mesh) {}

  [[nodiscard]] bool any() const {
    return mesh_.geometry->walk_corners(node_test(), end, [&](std::uint32_t, const corners& at) {
      return entry_of(seen(at)).kind != sighting::none;
    });
  }

  [[nodiscard]] std::optional<mesh_hit<S, D>> first() const {
    candidate best;
    double limit = end;
    mesh_.geometry->walk_corners(node_test(), limit, [&](std::uint32_t index, const corners& at) {
      const candidate found{index, at, entry_of(seen(at))};
      if (found.met.kind == sighting::none) return false;
      if (best.met.kind != sighting::none) {
        const int order = compare_times(found, best);
        if (order > 0 || (order == 0 && index > best.index)) return false;
      }
      best = found;
      const double late = latest(best);
      if (late < limit) limit = late;
      return false;
    });
    if (best.met.kind == sighting::none) return std::nullopt;
    return mesh_hit<S, D>{measure_entry(best), best.index};
  }

 private:
  static constexpr double end = Is<P, ray> ? no_limit : 1;

  struct candidate {
    std::uint32_t index = 0;
    corners at{};
    sighting met;

    [[nodiscard]] bool on_rim() const { return met.kind != sighting::face; }
  };

  [[nodiscard]] sight<P, Placed> seen(const corners& at) const {
    if constexpr (std::is_pointer_v<typename corners::value_type>) {
      return {path_, mesh_.placement, {*at[0], *at[1], *at[2]}};
    } else {
      return {path_, mesh_.placement, at};
    }
  }

  [[nodiscard]] beam<D::size> node_test() const { return beam_along(mesh_.frame(), *path_); }

  /// `formula(lift, rim)`. Faces alone, the usual case, get narrower numbers.
  template <class F>
  static auto solve(bool on_rim, const F& formula) {
    if constexpr (D::size == 3) {
      if (!on_rim) return decide<S>([&](auto lift) { return formula(lift, std::false_type{}); });
    }
    return search<S>([&](auto lift) { return formula(lift, std::true_type{}); });
  }

  [[nodiscard]] GRAZE_NOINLINE int compare_times(const candidate& a, const candidate& b) const {
    if (a.met.kind == sighting::start) return b.met.kind == sighting::start ? 0 : -1;
    if (b.met.kind == sighting::start) return 1;
    return solve(a.on_rim() || b.on_rim(), [&](auto lift, auto rim) {
      const auto s = time_at<rim>(lift, seen(a.at), a.met);
      const auto t = time_at<rim>(lift, seen(b.at), b.met);
      return lift.sign(s.a * t.d - t.a * s.d);
    });
  }

  /// A time that is no earlier than the hit's; possibly NaN.
  [[nodiscard]] GRAZE_NOINLINE double latest(const candidate& found) const {
    if (found.met.kind == sighting::start) return 0;
    const auto formula = [&](auto lift, auto rim) {
      const auto t = time_at<rim>(lift, seen(found.at), found.met);
      if constexpr (decltype(lift)::is_filter) {
        const number::tracked value = number::approximate(t);
        return (number::absolute(value.value) + value.error()) * (1 + rough_slack);
      } else {
        return limit_from(lift.round(t, rounding::up));
      }
    };
    if constexpr (D::size == 3) {
      if (!found.on_rim()) {
        return decide<S>([&](auto lift) { return formula(lift, std::false_type{}); });
      }
    }
    return search<S>([&](auto lift) { return formula(lift, std::true_type{}); });
  }

  [[nodiscard]] GRAZE_NOINLINE hit<S, D> measure_entry(const candidate& found) const {
    if (found.met.kind == sighting::start) return hit_from_inside(*path_);
    const auto view = seen(found.at);
    return solve(found.on_rim(), [&](auto lift, auto rim) {
      const auto outward = view.in_world(lift, -inward_at<rim>(lift, view, found.met));
      return hit_at(lift, *path_, time_at<rim>(lift, view, found.met),
                    round_vec(lift, unit_along(outward)));
    });
  }

  const P* path_;
  mesh_view<S, D, Geometry> mesh_;
};

/// `f(caster)`
template <Path P, class M, class F>
auto with_caster(const P& path, const M& mesh, const F& f) {
  const auto view = mesh.surface();
  using geometry = std::remove_cvref_t<decltype(*view.geometry)>;
  if constexpr (geometry::may_need_placing) {
    if (view.placement != nullptr) return f(mesh_caster<P, true, geometry>{path, view});
  }
  return f(mesh_caster<P, is_placed<M>, geometry>{path, view});
}

}  // namespace detail

/// The `raycast` of the triangle that the path meets first. Hits are ordered before they are
/// rounded, and of equal ones the lowest index wins. The normal is on the side that the path comes
/// from, whatever the winding.
template <Path P, template <class, class> class M, Scalar S, Dimension D>
  requires MeshFor<M<S, D>, P>
std::optional<mesh_hit_for<P>> raycast(const P& path, const M<S, D>& mesh) {
  return detail::with_caster(path, mesh, [](const auto& caster) { return caster.first(); });
}

/// It stops at any triangle, and measures nothing.
template <Path P, template <class, class> class M, Scalar S, Dimension D>
  requires MeshFor<M<S, D>, P>
bool intersects(const P& path, const M<S, D>& mesh) {
  return detail::with_caster(path, mesh, [](const auto& caster) { return caster.any(); });
}

template <Path P, template <class, class> class M, Scalar S, Dimension D>
  requires MeshFor<M<S, D>, P>
bool intersects(const M<S, D>& mesh, const P& path) {
  return intersects(path, mesh);
}

}  // namespace GRAZE_PER_TARGET

GRAZE_PRECISE_END
