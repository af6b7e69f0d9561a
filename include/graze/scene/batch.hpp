// One shape against an array. A sieve in floats settles most items several at a time, and the
// single query settles the rest, so the answers are its own. Indices come in ascending order.
#pragma once

#include <graze/scene/batch/sieves.hpp>
#include <graze/scene/tree/casters.hpp>
#include <graze/scene/tree/output.hpp>
#include <graze/scene/tree/ranking.hpp>

#include <cstddef>
#include <optional>

namespace graze {

template <Scalar S, Dimension D>
struct batch_hit {
  std::size_t index = 0;
  graze::hit<S, D> hit;

  friend bool operator==(const batch_hit&, const batch_hit&) = default;
};

namespace detail::sieve {

template <class T, class Sieve, class Exact, class Out>
listing list_passing(const batch<T>& items, const Sieve& sieve, const Exact& exact, Out& out) {
  broad::outlet<std::size_t, Out> sink{out};
  items.any_passing(sieve, exact, [&](std::size_t i) { return sink.put(i); });
  return sink.done();
}

}  // namespace detail::sieve

/// Whether the shape intersects some item.
template <Shape A, Batchable T>
  requires SameSpace<A, T>
bool any_overlap(const A& a, const batch<T>& items) {
  return items.any_passing(
      detail::sieve::sieve_of(a, items.origin()),
      [&](const T& item) { return intersects(a, item); }, [](std::size_t) { return true; });
}

/// The items that it intersects.
template <Shape A, Batchable T, Output<std::size_t> Out>
  requires SameSpace<A, T>
listing all_overlaps(const A& a, const batch<T>& items, Out&& out) {
  return detail::sieve::list_passing(
      items, detail::sieve::sieve_of(a, items.origin()),
      [&](const T& item) { return intersects(a, item); }, out);
}

/// The items for which `is_culled` is false.
template <Batchable T, Output<std::size_t> Out>
listing all_visible(const frustum<scalar_of<T>, dimension_of<T>>& view, const batch<T>& items,
                    Out&& out) {
  return detail::sieve::list_passing(
      items, detail::sieve::culling_sieve_of(view, items.origin()),
      [&](const T& item) { return !is_culled(view, item); }, out);
}

template <Path P, Batchable T>
  requires SameSpace<P, T>
bool any_hit(const P& path, const batch<T>& items) {
  return any_overlap(path, items);
}

/// The earliest `raycast`, by exact times; of equal ones, that of the lowest index.
template <Path P, Batchable T>
  requires SameSpace<P, T>
std::optional<batch_hit<scalar_of<T>, dimension_of<T>>> first_hit(const P& path,
                                                                  const batch<T>& items) {
  std::optional<batch_hit<scalar_of<T>, dimension_of<T>>> best;
  auto sieve = detail::sieve::sieve_of(path, items.origin());
  const auto cast = detail::broad::caster_of(path);
  const auto all = items.items();
  const auto consider = [&](std::size_t i) {
    const auto found = raycast(path, all[i]);
    if (!found) return false;
    if (best && detail::broad::order_of(cast, all[i], *found, all[best->index], best->hit) >= 0) {
      return false;
    }
    best = {i, *found};
    sieve.stop_at(detail::broad::bracket_of(cast.value(*found)).high);
    return found->started_inside;
  };
  items.any_passing(sieve, [](const T&) { return true; }, consider);
  return best;
}

}  // namespace graze
