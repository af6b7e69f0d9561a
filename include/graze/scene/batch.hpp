// One shape against an array. A sieve in floats settles most items several at a time, and the
// single query settles the rest, so the answers are its own.
//
// Balls, boxes, points, rays, segments, planes and frusta have sieves of their own. Other shapes
// are sieved by their bounds, which can only rule items out. A sieve leaves items that come within
// about four millionths of their distance from the batch's middle of touching, and those more than
// 2^38 from it. Targets without AVX2, SSE2 or NEON, and GRAZE_PORTABLE_LANES, take one item at a
// time. The sieve is off wherever the filter is, and for `plain<T>`.
#pragma once

#include <graze/scene/batch/indices.hpp>
#include <graze/scene/batch/sieves.hpp>
#include <graze/scene/output.hpp>
#include <graze/scene/tree/casters.hpp>
#include <graze/scene/tree/ranking.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

GRAZE_PRECISE_BEGIN

namespace graze {

template <Scalar S, Dimension D>
struct batch_hit {
  std::size_t index = 0;
  graze::hit<S, D> hit;

  friend bool operator==(const batch_hit&, const batch_hit&) = default;
};

}  // namespace graze

namespace GRAZE_PER_TARGET {

namespace detail::sieve {

template <class T, class Sieve, class Exact, class Out>
listing list_passing(const batch<T>& items, const Sieve& sieve, const Exact& exact, Out& out) {
  broad::outlet<std::size_t, Out> sink{out};
  const auto take = [&](std::size_t first, std::uint32_t bits) {
    const std::span<std::size_t> room = sink.room_left();
    const std::size_t count = room.size() < listing_room ? 0 : list_bits(first, bits, room.data());
    sink.advance(count);
    return count != 0;
  };
  items.any_passing(sieve, exact, [&](std::size_t i) { return sink.put(i); }, take);
  return sink.done();
}

/// A batch as the source of a ranking of hits.
template <Path P, Batchable T>
class hit_source {
 public:
  using item = batch_hit<scalar_of<T>, dimension_of<T>>;
  using place = std::size_t;

  hit_source(const P& path, const batch<T>& items)
      : path_(&path), items_(&items), cast_(broad::caster_of(path)) {}

  [[nodiscard]] std::optional<item> measure(place at) const {
    const auto found = raycast(*path_, items_->items()[at]);
    return found ? std::optional{item{at, *found}} : std::nullopt;
  }
  [[nodiscard]] item remeasure(place at) const { return measure(at).value_or(item{}); }

  static std::size_t key(const item& found) { return found.index; }
  static broad::bracket bracket_round(const item& found) {
    return broad::bracket_of(broad::thin_caster<P>::value(found.hit));
  }

  [[nodiscard]] int order(const item& a, const item& b) const {
    if (a.index == b.index) return 0;
    const auto all = items_->items();
    return broad::order_of(cast_, all[a.index], a.hit, all[b.index], b.hit);
  }

  template <class Visit>
  void scan(double, const double& horizon, const Visit& visit) const {
    any_before(horizon, [&](place at) {
      visit(at);
      return horizon < 0;
    });
  }

  template <class Test>
  bool any_by_key(const broad::bracket& range, const Test& test, std::size_t first) const {
    return any_before(range.high, [&](place at) { return at >= first && test(at); });
  }

  /// By rising index. The test may lower the horizon.
  template <class Test>
  bool any_before(const double& horizon, const Test& test) const {
    auto sieve = sieve_of(*path_, items_->origin());
    const auto narrowing = [&](place at) {
      if (test(at)) return true;
      sieve.stop_at(horizon);
      return false;
    };
    return items_->any_passing(sieve, [](const T&) { return true; }, narrowing);
  }

 private:
  const P* path_;
  const batch<T>* items_;
  broad::thin_caster<P> cast_;
};

}  // namespace detail::sieve

/// Whether the shape intersects some item.
template <Shape A, Batchable T>
  requires SameSpace<A, T>
bool any_overlap(const A& a, const batch<T>& items) {
  return items.any_passing(
      detail::sieve::sieve_of(a, items.origin()),
      [&](const T& item) { return intersects(a, item); }, [](std::size_t) { return true; });
}

/// The items that it intersects, by rising index.
template <Shape A, Batchable T, Output<std::size_t> Out>
  requires SameSpace<A, T>
listing all_overlaps(const A& a, const batch<T>& items, Out&& out) {
  return detail::sieve::list_passing(
      items, detail::sieve::sieve_of(a, items.origin()),
      [&](const T& item) { return intersects(a, item); }, out);
}

/// The items for which `is_culled` is false, by rising index.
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
  const detail::sieve::hit_source from{path, items};
  std::optional<batch_hit<scalar_of<T>, dimension_of<T>>> best;
  double horizon = detail::broad::endless;
  from.any_before(horizon, [&](std::size_t i) {
    const auto found = from.measure(i);
    if (!found || (best && from.order(*found, *best) >= 0)) return false;
    best = found;
    horizon = from.bracket_round(*found).high;
    return found->hit.started_inside;
  });
  return best;
}

/// One `raycast` for each item that has one, by exact times and then by index.
template <Path P, Batchable T, Output<batch_hit<scalar_of<T>, dimension_of<T>>> Out>
  requires SameSpace<P, T>
listing all_hits(const P& path, const batch<T>& items, Out&& out) {
  const detail::sieve::hit_source from{path, items};
  return detail::broad::ranking{from}.list(out);
}

// The same lists as new vectors.

template <Shape A, Batchable T>
  requires SameSpace<A, T>
std::vector<std::size_t> all_overlaps(const A& a, const batch<T>& items) {
  return detail::broad::collected<std::size_t>(
      [&](auto out) { return all_overlaps(a, items, out); });
}

template <Batchable T>
std::vector<std::size_t> all_visible(const frustum<scalar_of<T>, dimension_of<T>>& view,
                                     const batch<T>& items) {
  return detail::broad::collected<std::size_t>(
      [&](auto out) { return all_visible(view, items, out); });
}

template <Path P, Batchable T>
  requires SameSpace<P, T>
std::vector<batch_hit<scalar_of<T>, dimension_of<T>>> all_hits(const P& path,
                                                               const batch<T>& items) {
  return detail::broad::collected<batch_hit<scalar_of<T>, dimension_of<T>>>(
      [&](auto out) { return all_hits(path, items, out); });
}

}  // namespace GRAZE_PER_TARGET

GRAZE_PRECISE_END
