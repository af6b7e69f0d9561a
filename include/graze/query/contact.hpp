#pragma once

#include <graze/query/closed/contact.hpp>
#include <graze/query/convex/contact.hpp>
#include <graze/query/curved/ball_contact.hpp>
#include <graze/query/intersects.hpp>

#include <optional>

namespace GRAZE_PER_TARGET {

namespace detail {

template <class A, class B>
concept HasSection = requires(const A a, const B b) { section_of(a, b, false); };

/// Closed forms can tell long before the search does: a miss, or a hot pair's contact.
template <class A, class B>
constexpr errc find_contact(const A& a, const B& b, const vec_of<A>& preferred,
                            std::optional<contact_for<A>>& out, simplex_cache* warm = nullptr) {
  if (!is_finite(preferred)) return errc::not_finite;
  if (is_plainly_apart(a, b)) return {};
  if constexpr (HasSection<A, B>) {
    if (section_of(a, b, false).measure(out)) return {};
  } else if constexpr (HasSection<B, A>) {
    if (section_of(b, a, true).measure(out)) return {};
  } else if (closed_contact(a, b, {.is_known_to_meet = IsTestedFirst<A, B>}, out)) {
    return {};
  }
  const auto first = core_of(a);
  const auto second = core_of(b);
  return core_contact(pair_for<A>{.a = &first, .b = &second, .warm = warm}, preferred, out);
}

}  // namespace detail

/// Empty if the shapes are apart. Else the shortest move of `b` that ends penetration; touching has
/// depth 0. Where no move ends it, as for crossing planes, the error is `unbounded`.
///
/// Of equally short ways out it takes the normal nearest to `preferred`, then to +y, +x and +z.
/// That also gives concentric balls and crossing capsules their normal. Of several witnesses it
/// takes the one nearest the middle of a capsule or segment, or else the one `closest_points`
/// would.
/// Shapes that only touch, or cross without depth, once their radii are left out, try `preferred`,
/// +y, -y, +x, -x, +z and -z in turn, and the first along which they can part decides. Where both
/// could choose a witness, `a` chooses first.
template <Shape A, Shape B>
  requires ShapePair<A, B>
constexpr result<std::optional<contact_for<A>>> try_contact(const A& a, const B& b,
                                                            const vec_of<A>& preferred = {}) {
  std::optional<contact_for<A>> out{detail::left_empty()};
  if (const errc code = detail::find_contact(a, b, preferred, out); code != errc{}) return code;
  return out;
}

template <Shape A, Shape B>
  requires ShapePair<A, B>
constexpr std::optional<contact_for<A>> contact(const A& a, const B& b,
                                                const vec_of<A>& preferred = {}) {
  std::optional<contact_for<A>> out{detail::left_empty()};
  if (const errc code = detail::find_contact(a, b, preferred, out); code != errc{})
    detail::raise(code);
  return out;
}

/// `contact` without the witnesses, which take much of its time.
template <Shape A, Shape B>
  requires ShapePair<A, B>
constexpr result<std::optional<parting<scalar_of<A>, dimension_of<A>>>> try_separation(
    const A& a, const B& b, const vec_of<A>& preferred = {}) {
  using answer = std::optional<parting<scalar_of<A>, dimension_of<A>>>;
  if (!is_finite(preferred)) return errc::not_finite;
  if (detail::is_plainly_apart(a, b)) return answer{};
  answer out;
  if (detail::closed_contact(a, b, {.is_known_to_meet = detail::IsTestedFirst<A, B>}, out))
    return out;
  const auto first = detail::core_of(a);
  const auto second = detail::core_of(b);
  const errc code = detail::core_separation(detail::pair_for<A>{&first, &second}, preferred, out);
  if (code != errc{}) return code;
  return out;
}

template <Shape A, Shape B>
  requires ShapePair<A, B>
constexpr auto separation(const A& a, const B& b, const vec_of<A>& preferred = {}) {
  return try_separation(a, b, preferred).value();
}

}  // namespace GRAZE_PER_TARGET
