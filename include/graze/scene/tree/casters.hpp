// The rankers of paths and of moving shapes.
#pragma once

#include <graze/query/compound/sweep.hpp>
#include <graze/query/raycast.hpp>
#include <graze/query/sweep.hpp>
#include <graze/scene/mesh/sweep.hpp>
#include <graze/scene/tree/object.hpp>
#include <graze/shape/expanded.hpp>

#include <concepts>
#include <optional>
#include <type_traits>

namespace graze {

/// A ray or a segment; or one that is `expanded`, which stands for a ball that runs along it.
template <class T>
concept Beam = Path<T> || (std::same_as<T, expanded<ray<scalar_of<T>, dimension_of<T>>>> ||
                           std::same_as<T, expanded<segment<scalar_of<T>, dimension_of<T>>>>);

}  // namespace graze

namespace GRAZE_PER_TARGET::detail::broad {

/// When a path from outside meets a box or a ball that it is known to hit.
template <class Lift, Path P, class B>
auto moment_on(Lift lift, const P& path, const B& target) {
  if constexpr (Box<B>) {
    const box_entry entry = enter_box(path, target);
    const auto sides = slabs_of(lift, path, target);
    const auto& side = entry.heading < 0 ? sides.high : sides.low;
    return moment{abs(side[entry.axis]), number::zero{}, abs(sides.step[entry.axis])};
  } else {
    const auto step = step_of(lift, path);
    const auto offset = lift.offset(start_of(path), center_of(target));
    const auto speed = length_squared(step);
    return moment{dot(offset, step),
                  square(thickness(lift, target)) * speed - length_squared(cross(offset, step)),
                  speed};
  }
}

/// What the rankers share. `Self` has `order_outside(a, b)`, for two hits from outside.
template <class Self, Scalar S, Dimension D>
struct caster {
  swept_region<D::size> region;

  static measured<S> value(const hit<S, D>& found) { return {found.t, found.saturated}; }

  template <class A, class B>
  [[nodiscard]] int compare(const A& a, const hit<S, D>& on_a, const B& b,
                            const hit<S, D>& on_b) const {
    if (on_a.started_inside || on_b.started_inside) {
      return (on_b.started_inside ? 1 : 0) - (on_a.started_inside ? 1 : 0);
    }
    return static_cast<const Self&>(*this).order_outside(a, b);
  }
};

template <Scalar S, Dimension D>
int order_of_landings(const first_piece<S, D>& x, const first_piece<S, D>& y) {
  if (!x.is_timed() || !y.is_timed()) return (x.is_timed() ? 1 : 0) - (y.is_timed() ? 1 : 0);
  return compare_times(x.cores(), x.members(), y.cores(), y.members());
}

/// Any shape in motion, as a core. `window(compound)` holds the pieces that it may meet.
template <Scalar S, Dimension D>
struct flight {
  core<S, D> mover;
  motion_of<S, D> motion;
  bool strict;
  bool bounded;

  template <Mesh M>
  [[nodiscard]] auto sweeper_at(const M& mesh) const {
    return mesh_sweeper{mesh.surface(), mover, motion, strict, bounded};
  }

  template <class T, class Window>
  [[nodiscard]] first_piece<S, D> land_on(const T& object, const Window& window) const {
    first_piece first{mover, motion, strict, bounded};
    if constexpr (Mesh<T>) {
      first = sweeper_at(object).landing();
    } else if constexpr (Shape<T>) {
      first.offer(core_of(object));
    } else {
      first.scan(object, window(object));
    }
    return first;
  }

  template <class A, class B, class Window>
  [[nodiscard]] GRAZE_NOINLINE int order(const A& a, const B& b, const Window& window) const {
    const auto x = land_on(a, window);
    const auto y = land_on(b, window);
    return order_of_landings(x, y);
  }
};

template <Path P>
struct thin_caster : caster<thin_caster<P>, scalar_of<P>, dimension_of<P>> {
  const P* path;

  template <class T>
  [[nodiscard]] auto measure(const T& object) const {
    return raycast(*path, object);
  }

  template <class T>
  [[nodiscard]] bool meets(const T& object) const {
    if constexpr (Shape<T>) {
      return intersects(*path, object);
    } else {
      return measure(object).has_value();
    }
  }

  template <class A, class B>
  [[nodiscard]] GRAZE_NOINLINE int order_outside(const A& a, const B& b) const {
    if constexpr ((Box<A> || Round<A>) && (Box<B> || Round<B>)) {
      return search<scalar_of<P>>([&](auto lift) {
        const auto x = moment_on(lift, *path, a);
        const auto y = moment_on(lift, *path, b);
        return lift.sign(x.a * y.d - y.a * x.d, -y.d, x.c, x.d, y.c);
      });
    } else {
      const flight<scalar_of<P>, dimension_of<P>> way{point{start_of(*path)}.core(),
                                                      motion_along(*path), false, Is<P, segment>};
      return way.order(a, b, [&](const auto& target) { return window_along(*path, target); });
    }
  }
};

template <Path P>
struct thick_caster : caster<thick_caster<P>, scalar_of<P>, dimension_of<P>> {
  const P* path;
  flight<scalar_of<P>, dimension_of<P>> way;

  [[nodiscard]] auto window() const {
    return [this](const auto& target) {
      const auto box = window_along(*path, target);
      return box ? std::optional{expand_clipped(*box, way.mover.radius)} : std::nullopt;
    };
  }

  template <class T>
  [[nodiscard]] auto measure(const T& object) const {
    if constexpr (Mesh<T>) {
      return way.sweeper_at(object).first();
    } else {
      return way.land_on(object, window()).measure();
    }
  }

  template <class T>
  [[nodiscard]] bool meets(const T& object) const {
    if constexpr (Mesh<T>) {
      return way.sweeper_at(object).any();
    } else {
      return way.land_on(object, window()).found();
    }
  }

  template <class A, class B>
  [[nodiscard]] int order_outside(const A& a, const B& b) const {
    return way.order(a, b, window());
  }
};

template <Beam B>
auto caster_of(const B& beam) {
  if constexpr (Path<B>) {
    return thin_caster<B>{{region_along(beam)}, &beam};
  } else {
    const auto& path = beam.shape();
    using P = std::remove_cvref_t<decltype(path)>;
    const ball front{start_of(path), beam.margin()};
    return thick_caster<P>{{region_along(path, beam.margin())},
                           &path,
                           {front.core(), motion_along(path), false, Is<P, segment>}};
  }
}

template <Movable A>
struct sweeper : caster<sweeper<A>, scalar_of<A>, dimension_of<A>> {
  const A* shape;
  vec_of<A> motion;
  bool strict;

  template <class T>
  [[nodiscard]] auto measure(const T& object) const {
    if (strict) return sweep_strict(*shape, motion, object);
    return sweep(*shape, motion, object);
  }

  template <class T, class U>
  [[nodiscard]] int order_outside(const T& a, const U& b) const {
    if constexpr (Shape<A>) {
      const flight<scalar_of<A>, dimension_of<A>> way{core_of(*shape), {{}, motion}, strict, true};
      return way.order(a, b, [&](const auto&) { return swept_window(way.mover, way.motion); });
    } else {
      compound_sweeper x{*shape, motion, a, strict};
      compound_sweeper y{*shape, motion, b, strict};
      return order_of_landings(x.landing(), y.landing());
    }
  }
};

template <Movable A>
sweeper<A> sweeper_of(const A& a, const vec_of<A>& motion, bool strict) {
  require_finite(motion);
  return {{{try_cover(a).value(), vec_of<A>{}, motion, true}}, &a, motion, strict};
}

}  // namespace GRAZE_PER_TARGET::detail::broad
