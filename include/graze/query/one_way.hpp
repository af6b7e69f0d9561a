#pragma once

#include <graze/query/compound/bounds.hpp>
#include <graze/query/convex/cast.hpp>
#include <graze/query/convex/contact.hpp>
#include <graze/query/convex/distance.hpp>
#include <graze/query/move/neighbours.hpp>
#include <graze/shape/translated.hpp>

#include <concepts>
#include <optional>
#include <utility>

namespace GRAZE_PER_TARGET::detail {

/// Whether the visitor meets the piece at a normal with some part along `front`: where its motion
/// hits, or else where it is nearest. It must start outside, or with `sunk` inside.
template <Scalar S, Dimension D>
GRAZE_NOINLINE bool meets_front(const core<S, D>& piece, const vec<S, D>& front,
                                const probe<S, D>& wanted) {
  const core<S, D>& visitor = *wanted.visitor;
  if (cores_meet(piece, visitor, true) != wanted.sunk) return false;
  std::optional<vec<S, D>> normal;
  if (compare(wanted.from, wanted.to) != 0) {
    const core_pair<S, D> cores{&visitor, &piece, {wanted.from, wanted.to}};
    if (const auto found = cast_cores(cores, can_penetrate(visitor, piece), true))
      normal = found->normal;
  }
  if (!normal) {
    core<S, D> grown = visitor;
    if (!cores_meet(piece, visitor, false)) {
      const S gap = core_distance(piece, visitor, false).value;
      grown.margin = doubled(greater(greater(gap, grown.margin), S{1}), 2);
    }
    std::optional<parting<S, D>> found;
    static_cast<void>(core_separation<S, D>({&piece, &grown}, front, found));
    if (found) normal = found->normal;
  }
  return normal &&
         decide<S>([&](auto lift) { return lift.sign(dot(lift(*normal), lift(front))) > 0; });
}

}  // namespace GRAZE_PER_TARGET::detail

namespace graze {

/// A shape or compound that is a value, with a field list.
template <class T>
concept Barrier = (Shape<T> || Compound<T>) && Described<T>;

// NOLINTBEGIN(performance-unnecessary-value-param): a mesh moves by copying, but a hull does not.

/// An obstacle that stops sweeps and moves only where its surface faces `front`, such as a platform
/// to jump up through. A shape that is part way through goes on. Other queries see the shape alone.
/// A `front` of zero is `zero_direction`.
template <Barrier Inner>
class one_way {
  using S = scalar_of<Inner>;
  using D = dimension_of<Inner>;

 public:
  using scalar = S;
  using dimension = D;
  template <Scalar T>
  using with_scalar = one_way<typename Inner::template with_scalar<T>>;
  static constexpr const char* name = "one_way";

  explicit one_way(Inner shape, const vec<S, D>& front = {S{0}, S{1}})
      : one_way(try_make(std::move(shape), front).value()) {}

  static result<one_way> try_make(Inner shape, const vec<S, D>& front) {
    if (!is_finite(front)) return errc::not_finite;
    if (detail::is_zero(front)) return errc::zero_direction;
    return one_way{detail::valid{}, std::move(shape), front};
  }

  static constexpr auto fields() {
    return detail::field_list(detail::place("shape", &one_way::shape),
                              field{"front", &one_way::front});
  }

  [[nodiscard]] const Inner& shape() const { return shape_; }
  [[nodiscard]] const vec<S, D>& front() const { return front_; }

  /// For `bounds`.
  result<aabb<S, D>> box() const { return try_bounds(shape_); }

  template <std::predicate<const detail::core<S, D>&> Test>
  bool any_piece(const detail::probe<S, D>& wanted, const Test& test) const {
    const auto offer = [&](const detail::core<S, D>& piece) -> bool {
      if (wanted.visitor == nullptr) return wanted.offer_facing(piece, front_, test);
      if (!detail::meets_front(piece, front_, wanted)) return false;
      return wanted.sunk ? wanted.offer_facing(piece, front_, test) : test(piece);
    };
    if constexpr (Shape<Inner>) {
      if (wanted.window) {
        const auto own = box();
        if (own && !intersection(*own, *wanted.window)) return false;
      }
      return offer(detail::core_of(shape_));
    } else {
      return shape_.any_piece(wanted, offer);
    }
  }

 private:
  one_way(detail::valid, Inner shape, const vec<S, D>& front)
      : shape_(std::move(shape)), front_(front) {}

  Inner shape_;
  vec<S, D> front_;
};

// NOLINTEND(performance-unnecessary-value-param)

}  // namespace graze
