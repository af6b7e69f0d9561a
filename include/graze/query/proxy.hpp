// Proxies, with all of their queries. Hits go box by box through the closed forms; the rest is that
// of any compound.
#pragma once

#include <graze/query/compound.hpp>
#include <graze/shape/proxy.hpp>

#include <concepts>

namespace GRAZE_PER_TARGET {

/// What a proxy's boxes are tested against one by one.
template <class T, class S>
concept ProxyTarget = (Shape<T> || std::same_as<T, proxy<S>>) && InSpace<T, S, d2>;

template <Scalar S, ProxyTarget<S> B>
bool intersects(const proxy<S>& a, const B& b) {
  return a.any_box(detail::window_round(b), [&](const auto& box) { return intersects(b, box); });
}

/// The hit test for sprites: touching is no hit.
template <Scalar S, ProxyTarget<S> B>
bool intersects_strict(const proxy<S>& a, const B& b) {
  return a.any_box(detail::window_round(b),
                   [&](const auto& box) { return intersects_strict(b, box); });
}

template <Scalar S, Shape A>
  requires InSpace<A, S, d2>
bool intersects(const A& a, const proxy<S>& b) {
  return intersects(b, a);
}

template <Scalar S, Shape A>
  requires InSpace<A, S, d2>
bool intersects_strict(const A& a, const proxy<S>& b) {
  return intersects_strict(b, a);
}

}  // namespace GRAZE_PER_TARGET
