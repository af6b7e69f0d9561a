#pragma once

#include <graze/query/closed/contact.hpp>
#include <graze/query/convex/contact.hpp>
#include <graze/query/intersects.hpp>

#include <concepts>
#include <optional>
#include <type_traits>
#include <variant>

namespace GRAZE_PER_TARGET {

namespace detail {

/// A shape with the same scalar and dimension.
template <class T>
struct sample_shape {};

template <Shape T>
struct sample_shape<T> : std::type_identity<T> {};

template <Shape First, Shape... Rest>
  requires(SameSpace<First, Rest> && ...)
struct sample_shape<std::variant<First, Rest...>> : std::type_identity<First> {};

template <class T>
using vec_for = vec_of<typename sample_shape<T>::type>;

template <class T>
using manifold_between = manifold_for<vec_for<T>>;

template <class A, class B>
concept Matched = SameSpace<vec_for<A>, vec_for<B>>;

/// The variant's core points into the shape that it holds.
template <Shape... Kinds>
constexpr auto core_of(const std::variant<Kinds...>& any) {
  return std::visit([](const auto& shape) { return core_of(shape); }, any);
}

template <class A, class B>
constexpr errc find_manifold(const A& a, const B& b, const scalar_of<vec_for<A>>& margin,
                             const vec_for<A>& preferred, simplex_cache* warm,
                             std::optional<manifold_between<A>>& out) {
  if (!all_finite(preferred, margin)) return errc::not_finite;
  if (sign(margin) < 0) return errc::negative_size;
  if constexpr (Shape<A> && Shape<B>) {
    if (sign(margin) == 0 && is_plainly_apart(a, b)) return {};
    if (closed_contact(a, b, {margin, sign(margin) == 0 && IsTestedFirst<A, B>}, out)) return {};
  }
  const auto first = core_of(a);
  const auto second = core_of(b);
  return core_manifold(
      pair_for<vec_for<A>>{.a = &first, .b = &second, .warm = warm, .margin = margin}, preferred,
      out);
}

template <class A, class B>
constexpr result<std::optional<manifold_between<A>>> checked_manifold(
    const A& a, const B& b, const scalar_of<vec_for<A>>& margin, const vec_for<A>& preferred,
    simplex_cache* warm = nullptr) {
  std::optional<manifold_between<A>> out{left_empty()};
  if (const errc code = find_manifold(a, b, margin, preferred, warm, out); code != errc{})
    return code;
  return out;
}

template <class A, class B>
constexpr std::optional<manifold_between<A>> manifold_or_raise(const A& a, const B& b,
                                                               const scalar_of<vec_for<A>>& margin,
                                                               const vec_for<A>& preferred,
                                                               simplex_cache* warm = nullptr) {
  std::optional<manifold_between<A>> out{left_empty()};
  if (const errc code = find_manifold(a, b, margin, preferred, warm, out); code != errc{})
    raise(code);
  return out;
}

}  // namespace detail

/// A shape, or a `std::variant` of shapes with one scalar and dimension.
template <class T>
concept ShapeOrVariant = Shape<typename detail::sample_shape<T>::type>;

/// `contact`, with the points that a solver needs to hold a shape steady: the corners of the region
/// where the faces that are best aligned with the normal overlap. Of more than four it keeps the
/// outermost, and always a deepest one. A ball, a point, a ray or an open frustum gives one point.
/// A segment counts whole, and a prism's corners are all the vertices of its footprint, even those
/// in line. Two 3D capsules or segments that are seen at a slope of less than 1 in 8 are clipped
/// along the first, as in 2D, and also have a point where they cross. An end that lies d to the
/// side of the other capsule counts if d is at most half of that capsule's radius r. The radius
/// there is taken as r - d²/r, which keeps the anchor within the capsule.
template <ShapeOrVariant A, ShapeOrVariant B>
  requires detail::Matched<A, B>
constexpr result<std::optional<detail::manifold_between<A>>> try_manifold(
    const A& a, const B& b, const detail::vec_for<A>& preferred = {}) {
  return detail::checked_manifold(a, b, {}, preferred);
}

template <ShapeOrVariant A, ShapeOrVariant B>
  requires detail::Matched<A, B>
constexpr std::optional<detail::manifold_between<A>> manifold(
    const A& a, const B& b, const detail::vec_for<A>& preferred = {}) {
  return detail::manifold_or_raise(a, b, {}, preferred);
}

/// The same with the points that are still apart by up to the margin, whose depths are negative. It
/// is empty only if the shapes are further apart than that. A negative margin is `negative_size`.
template <ShapeOrVariant A, ShapeOrVariant B, Scalar S>
  requires detail::Matched<A, B> && std::same_as<S, scalar_of<detail::vec_for<A>>>
constexpr result<std::optional<detail::manifold_between<A>>> try_manifold(
    const A& a, const B& b, const speculative<S>& within,
    const detail::vec_for<A>& preferred = {}) {
  return detail::checked_manifold(a, b, within.margin, preferred);
}

template <ShapeOrVariant A, ShapeOrVariant B, Scalar S>
  requires detail::Matched<A, B> && std::same_as<S, scalar_of<detail::vec_for<A>>>
constexpr std::optional<detail::manifold_between<A>> manifold(
    const A& a, const B& b, const speculative<S>& within,
    const detail::vec_for<A>& preferred = {}) {
  return detail::manifold_or_raise(a, b, within.margin, preferred);
}

}  // namespace GRAZE_PER_TARGET
